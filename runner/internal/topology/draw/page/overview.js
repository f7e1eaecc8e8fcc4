// A picture of more cards than a screen can show is drawn as groups, which open on demand.

const MOST_CARDS = 120;
const MOST_GROUPS = 60;

// The ways to divide nodes, the best first. Each returns the name of a node's group.
const DIVISIONS = [
  { noun: "namespace", namer: () => (node) => node.namespace || "(cluster-scoped)" },
  { noun: "source", namer: () => (node) => node.unit || neighboursOf(node).find((other) => other.unit)?.unit || "(others)" },
  {
    noun: "application",
    namer(nodes) {
      const inScope = new Set(nodes);
      const pieces = connected(nodes, (node) => neighboursOf(node).filter((other) => inScope.has(other)));
      const names = new Map(pieces.flatMap((piece) => {
        const { name } = piece.find((node) => node.family.name === "workloads") ?? piece[0];
        return piece.map((node) => [node, name]);
      }));
      return (node) => names.get(node);
    },
  },
  { noun: "name", namer: () => (node) => node.name },
];

// Returns what toCards does, with a card for each group, or nothing if the nodes cannot be divided.
function toOverview(nodes) {
  for (const { noun, namer } of DIVISIONS) {
    const groups = [...groupBy(nodes, namer(nodes))].sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
    if (groups.length < 2) continue;
    const cards = [];
    for (const perCard = Math.ceil(groups.length / MOST_GROUPS); groups.length;) {
      const run = groups.splice(0, perCard);
      const members = run.flatMap(([, grouped]) => grouped);
      const name = run.length > 1 ? `${run[0][0]} – ${run.at(-1)[0]}` : run[0][0];
      const node = { id: `group ${name}`, kind: counted(members.length, "object"), name, family: FAMILIES.at(-1) };
      cards.push({ members, node, group: noun, namespace: "", outgoing: [], incoming: [] });
    }
    const cardOf = new Map(cards.flatMap((card) => card.members.map((node) => [node, card])));
    return { cards, arrows: [], cardOf, foldable: 0, heading: `By ${noun}: click one to open it` };
  }
  return null;
}

