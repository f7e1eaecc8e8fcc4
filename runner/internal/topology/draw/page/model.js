// This many look-alikes are drawn as one stack.
const STACK_FROM = 5;

// Links the page's data up: each node gets its family, its findings and its edges.
function readGraph(data) {
  const nodes = new Map(data.nodes.map((node) => [node.id, node]));
  for (const node of nodes.values()) {
    Object.assign(node, { family: familyOf(node.kind), findings: data.findings[node.id] ?? [], outgoing: [], incoming: [] });
    node.errors = node.findings.filter((finding) => finding.severity === "error").length;
    node.words = [
      `${node.kind}/${node.name}`, node.namespace, node.location?.file, node.missing && "is:missing", node.external && "is:external",
      node.findings.map((finding) => `${finding.rule} is:${finding.severity}`),
    ].flat().filter(Boolean).join(" ").toLowerCase();
  }
  for (const stated of data.edges) {
    const edge = { ...stated, from: nodes.get(stated.from), to: nodes.get(stated.to) };
    edge.from.outgoing.push(edge);
    edge.to.incoming.push(edge);
  }
  return groupBy(nodes.values(), (node) => node.set);
}

// What nodes lead to and what leads to them, as --from has it.
function around(nodes) {
  const below = reach(nodes, (node) => node.outgoing.map((edge) => edge.to));
  const above = reach(nodes, (node) => node.incoming.map((edge) => edge.from));
  return new Set([...below, ...above]);
}

function matching(nodes, query) {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  return terms.length ? nodes.filter((node) => terms.every((term) => node.words.includes(term))) : [];
}

// Turns nodes into the cards and arrows to draw. Nodes of one kind with the same neighbours, such as
// the pods of a ReplicaSet, share a card unless they need attention or are among the unstacked.
function toCards(nodes, unstacked) {
  const shown = new Set(nodes);
  const likeness = (node) => JSON.stringify(node.errors || node.missing || node.focus || unstacked.has(node) ? node.id : [
    node.kind, node.namespace, node.external,
    node.outgoing.filter((edge) => shown.has(edge.to)).map((edge) => edge.to.id),
    node.incoming.filter((edge) => shown.has(edge.from)).map((edge) => edge.from.id),
  ]);
  const cards = [...groupBy(nodes, likeness).values()]
    .flatMap((alike) => (alike.length >= STACK_FROM ? [alike] : alike.map((node) => [node])))
    .map((members) => ({ members, node: members[0], namespace: members[0].namespace, outgoing: [], incoming: [] }));
  const cardOf = new Map(cards.flatMap((card) => card.members.map((node) => [node, card])));

  const arrows = [];
  for (const from of cards) {
    const edges = from.node.outgoing.filter((edge) => shown.has(edge.to));
    for (const [to, parallel] of groupBy(edges, (edge) => cardOf.get(edge.to))) {
      const arrow = { from, to, relations: [...new Set(parallel.map((edge) => edge.relation))] };
      from.outgoing.push(arrow);
      to.incoming.push(arrow);
      arrows.push(arrow);
    }
  }
  return { cards, arrows, cardOf };
}

