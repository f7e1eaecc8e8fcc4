// Draws laid-out cards and arrows as SVG.

const TEXT_LEFT = 42;
const SMALLEST_NAME = 10.5;
const TEXT_ROOM = CARD_WIDTH - TEXT_LEFT - 8;

function drawScene({ cards, arrows, heading }, { lanes }) {
  assignTracks(arrows.filter((arrow) => !arrow.folded));
  const labelled = new Map();
  for (const arrow of arrows) arrow.element = drawArrow(arrow, labelled);
  const labels = shortenApart(cards.map(nameOf), `600 ${SMALLEST_NAME}px`, TEXT_ROOM);
  for (const card of cards) card.element = drawCard(card, labels.get(nameOf(card)));
  return svg("g", { class: "scene" },
    lanes.map((lane) => drawLane(lane, heading)), arrows.map((arrow) => arrow.element), cards.map((card) => card.element));
}

const isStack = (card) => card.members.length > 1 && !card.group;
const nameOf = (card) => (isStack(card) ? sharedName(card.members) : card.node.name);
const kindOf = (card) => (isStack(card) ? `${card.members.length} ${plural(card.node.kind)}` : card.node.kind);

function drawLane({ namespace, x, y, width, height }, heading) {
  return svg("g", { class: "lane", transform: `translate(${x} ${y})` },
    svg("rect", { width, height, rx: 12 }),
    svg("text", { x: LANE_PADDING, y: 27 },
      svg("tspan", { class: "what" }, heading ?? (namespace ? "namespace " : "cluster-scoped")), shorten(namespace, "600 14px", width - 120)));
}

function drawCard(card, label) {
  const { node, members } = card;
  const state = (node.missing && "missing") || (node.external && "external");
  const gaps = sum(members, (member) => member.gaps.length);
  const kind = [kindOf(card), state, gaps > 0 && counted(gaps, "gap")].filter(Boolean).join(" · ");
  const box = { width: CARD_WIDTH, height: CARD_HEIGHT, rx: 8 };
  const size = Math.max(SMALLEST_NAME, Math.min(13, Math.floor(26 * TEXT_ROOM / measure(label, "600 13px") - 0.5) / 2));
  return svg("g", {
    class: classes("node", node.family.name, state, node.focus && "focus", isStack(card) && "stack", card.group && "group"),
    transform: `translate(${card.x} ${card.y - CARD_HEIGHT / 2})`, "data-id": node.id, tabindex: -1, role: "button",
  },
  svg("title", {}, `${kind} ${nameOf(card)}`),
  members.length > 1 && [6, 3].map((shift) => svg("rect", { ...box, class: "sheet", x: shift, y: shift })),
  svg("rect", { ...box, class: "card" }),
  svg("rect", { class: "tile", x: 8, y: 8, width: 26, height: 26, rx: 6 }),
  svg("path", { class: "icon", d: node.family.icon, transform: "translate(13 13)" }),
  svg("text", { class: "kind", x: TEXT_LEFT, y: 17 }, shorten(kind, "500 10.5px", TEXT_ROOM)),
  svg("text", { class: "name", x: TEXT_LEFT, y: 33, "font-size": size }, label),
  drawBadge(members));
}

function drawBadge(nodes) {
  const errors = sum(nodes, (node) => node.errors);
  const count = errors || sum(nodes, (node) => node.findings.length);
  const width = 10 + 6 * String(count).length;
  return count > 0 && svg("g", { class: classes("badge", errors ? "error" : "warning"), transform: `translate(${CARD_WIDTH - 16} 0)` },
    svg("rect", { x: -width / 2, y: -7, width, height: 16, rx: 8 }), svg("text", { y: 4.5 }, String(count)));
}

// What the names in a stack begin with, or else the first of them.
function sharedName(nodes) {
  const [{ name }, length] = [nodes[0], sharedLength(nodes.map((node) => node.name))];
  return length >= 4 ? `${name.slice(0, length)}*` : `${name} +${nodes.length - 1}`;
}

