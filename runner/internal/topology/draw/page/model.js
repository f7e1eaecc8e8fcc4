// This many look-alikes are drawn as one stack.
const STACK_FROM = 5;

// From this many, sweeping arrows are folded away until one of their ends is selected.
const FOLD_FROM = 5;

// Links the page's data up: each node gets its family, its findings, its gaps and its edges. Returns the nodes of each set.
function readGraph(data) {
  const nodes = new Map(data.nodes.map((node) => [node.id, node]));
  for (const node of nodes.values()) {
    Object.assign(node, {
      family: familyOf(node.kind), unit: data.units[node.id], findings: data.findings[node.id] ?? [], gaps: [], outgoing: [], incoming: [],
    });
    node.errors = node.findings.filter((finding) => finding.severity === "error").length;
  }
  for (const gap of data.gaps) for (const id of gap.nodes) nodes.get(id).gaps.push(gap);
  for (const stated of data.edges) {
    const edge = { ...stated, from: nodes.get(stated.from), to: nodes.get(stated.to) };
    edge.findings = edge.from.findings.filter((finding) => finding.target === stated.to);
    edge.from.outgoing.push(edge);
    edge.to.incoming.push(edge);
  }
  return groupBy(nodes.values(), (node) => node.set);
}

const neighboursOf = (node) => [...node.outgoing.map((edge) => edge.to), ...node.incoming.map((edge) => edge.from)];

// What nodes lead to and what leads to them, as --from has it.
function around(nodes) {
  const below = reach(nodes, (node) => node.outgoing.map((edge) => edge.to));
  const above = reach(nodes, (node) => node.incoming.map((edge) => edge.from));
  return new Set([...below, ...above]);
}

// Turns nodes into the cards and arrows to draw. Nodes of one kind with the same neighbours, such as
// the pods of a ReplicaSet, share a card unless they need attention or are among the unstacked.
function toCards(all, { unstacked, unfolded }) {
  // A lane stands for its Namespace, unless there is more to say about that.
  const lanes = new Set(all.map((node) => node.namespace));
  const nodes = all.filter((node) => node.kind !== "Namespace" || !lanes.has(node.name) || unstacked.has(node)
    || node.findings.length + node.incoming.length + node.outgoing.length > 0);
  const shown = new Set(nodes);
  const likeness = (node) => JSON.stringify(node.errors || node.missing || node.focus || unstacked.has(node) ? node.id : [
    node.kind, node.namespace, node.external, node.gaps.length > 0, node.outgoing.some((edge) => edge.findings.length > 0),
    node.outgoing.filter((edge) => shown.has(edge.to)).map((edge) => edge.to.id),
    node.incoming.filter((edge) => shown.has(edge.from)).map((edge) => edge.from.id),
  ]);
  const cards = [...groupBy(nodes, likeness).values()]
    .flatMap((alike) => (alike.length >= STACK_FROM ? [alike] : alike.map((node) => [node])))
    .map((members) => ({ members, node: members[0], namespace: members[0].namespace, outgoing: [], incoming: [] }));
  const cardOf = new Map(cards.flatMap((card) => card.members.map((node) => [node, card])));

  const arrows = cards.flatMap((from) => {
    const edges = from.node.outgoing.filter((edge) => shown.has(edge.to));
    return [...groupBy(edges, (edge) => cardOf.get(edge.to))].map(([to, parallel]) =>
      ({
        from, to, relations: [...new Set(parallel.map((edge) => edge.relation))],
        broken: from.node.missing || to.node.missing || parallel.some((edge) => edge.findings.length > 0),
      }));
  });
  const sweeping = sweepingArrows(arrows);
  const foldable = sweeping.size >= FOLD_FROM ? sweeping.size : 0;
  for (const arrow of arrows) {
    arrow.folded = foldable > 0 && !unfolded && sweeping.has(arrow);
    if (arrow.folded) continue;
    arrow.from.outgoing.push(arrow);
    arrow.to.incoming.push(arrow);
  }
  return { cards, arrows, cardOf, foldable };
}

// NetworkPolicies tie every app to every other, by the peers that they allow and by isolating a whole
// namespace. Without those arrows each policy stands beside its own app.
function sweepingArrows(arrows) {
  const ofPolicies = arrows.filter(({ from, to }) => from.node.kind === "NetworkPolicy" && !to.node.missing);
  return new Set([...groupBy(ofPolicies, (arrow) => arrow.from).values()].flatMap((own) => {
    const peers = own.filter((arrow) => !arrow.relations.includes("isolates"));
    return own.length - peers.length >= FOLD_FROM ? own : peers;
  }));
}

