// Draws laid-out cards and arrows as SVG.

const TEXT_LEFT = 42;
const HEAD = 7;
const CORNER = 8;

function drawScene({ cards, arrows }, { lanes }) {
  assignTracks(arrows.filter((arrow) => !arrow.folded));
  for (const arrow of arrows) arrow.element = drawArrow(arrow);
  for (const card of cards) card.element = drawCard(card);
  return svg("g", { class: "scene" }, lanes.map(drawLane), arrows.map((arrow) => arrow.element), cards.map((card) => card.element));
}

function drawLane({ namespace, x, y, width, height }) {
  return svg("g", { class: "lane", transform: `translate(${x} ${y})` },
    svg("rect", { width, height, rx: 12 }),
    svg("text", { x: LANE_PADDING, y: 27 },
      svg("tspan", { class: "what" }, namespace ? "namespace " : "cluster-scoped"), shorten(namespace, "600 14px", width - 120)));
}

function drawCard(card) {
  const { node, members } = card;
  const stacked = members.length > 1;
  const state = (node.missing && "missing") || (node.external && "external");
  const kind = [stacked ? `${members.length} ${plural(node.kind)}` : node.kind, state].filter(Boolean).join(" · ");
  const name = stacked ? sharedName(members) : node.name;
  const box = { width: CARD_WIDTH, height: CARD_HEIGHT, rx: 8 };
  const room = CARD_WIDTH - TEXT_LEFT - 8;
  const size = Math.max(10.5, Math.min(13, Math.floor(26 * room / measure(name, "600 13px") - 0.5) / 2));
  return svg("g", {
    class: classes("node", node.family.name, state, node.focus && "focus", stacked && "stack"),
    transform: `translate(${card.x} ${card.y - CARD_HEIGHT / 2})`, "data-id": node.id, tabindex: 0, role: "button",
  },
  svg("title", {}, `${kind} ${name}`),
  stacked && [6, 3].map((shift) => svg("rect", { ...box, class: "sheet", x: shift, y: shift })),
  svg("rect", { ...box, class: "card" }),
  svg("rect", { class: "tile", x: 8, y: 8, width: 26, height: 26, rx: 6 }),
  svg("path", { class: "icon", d: node.family.icon, transform: "translate(13 13)" }),
  svg("text", { class: "kind", x: TEXT_LEFT, y: 17 }, shorten(kind, "500 10.5px", room)),
  svg("text", { class: "name", x: TEXT_LEFT, y: 33, "font-size": size }, shorten(name, `600 ${size}px`, room)),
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
  const [first, last] = [nodes[0].name, nodes.at(-1).name];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return length >= 4 ? `${first.slice(0, length)}*` : `${first} +${nodes.length - 1}`;
}

const ruler = document.createElement("canvas").getContext("2d");
const FONT = getComputedStyle(document.body).fontFamily;

function measure(text, font) {
  ruler.font = `${font} ${FONT}`;
  return ruler.measureText(text).width;
}

// Cuts the middle out of text that is too wide, since names tend to differ at their ends.
function shorten(full, font, room) {
  const characters = [...visible(full)];
  let text = characters.join("");
  for (let keep = Math.min(characters.length - 1, room >> 2); keep > 2 && measure(text, font) > room; keep--) {
    text = [...characters.slice(0, Math.ceil(keep / 2)), "…", ...characters.slice(-(keep >> 1))].join("");
  }
  return text;
}

// An arrow into another namespace runs down a gutter. Those with different targets get a track each.
function assignTracks(arrows) {
  const turns = arrows.flatMap((arrow) => arrow.stops.slice(1)
    .map((stop, i) => ({ arrow, stop, left: arrow.stops[i] }))
    .filter(({ stop, left }) => stop.namespace !== left.namespace));
  for (const gutter of groupBy(turns, ({ left, stop }) => `${left.x} ${stop.x}`).values()) {
    const { left, stop } = gutter[0];
    const margin = left.side === stop.side ? CORNER + HEAD : LANE_PADDING + CORNER;
    const room = stop.x - left.x - CARD_WIDTH - 2 * margin;
    // Lines that go down nest without crossing when the lowest turns first, and those that go up when the highest does.
    const turnsFirst = ([turn]) => (turn.stop.y > turn.left.y ? -turn.left.y : turn.left.y);
    [...groupBy(gutter, ({ arrow }) => arrow.to).values()].sort((a, b) => turnsFirst(a) - turnsFirst(b)).forEach((sharing, i, all) => {
      for (const { arrow } of sharing) arrow.track = left.x + CARD_WIDTH + margin + room * (i + 0.5) / all.length;
    });
  }
}

function drawArrow(arrow) {
  const { from, to, relations, folded } = arrow;
  const { d, tip } = folded ? directRoute(arrow) : route(arrow);
  const aside = ["policy", "monitoring"].includes(from.node.family.name) || relations.every((relation) => relation === "peer");
  return svg("g", { class: classes("edge", aside && "aside", folded && "folded", (from.node.missing || to.node.missing) && "broken") },
    svg("title", {}, `${from.node.name} → ${to.node.name}: ${relations.join(", ")}`),
    svg("path", { class: "line", d }),
    svg("path", { class: "head", d: `M${tip.x} ${tip.y}l${tip.x > to.x ? HEAD : -HEAD} -3.5v7z` }));
}

function route({ to, stops, backwards, track }) {
  // An arrow against the flow keeps to a level of its own, clear of the others on that side of a card.
  const shared = (card) => (card === to ? card.outgoing : card.incoming).some((other) => !other.backwards);
  const level = (stop) => stop.y + (backwards && stop.height && shared(stop) ? 10 : 0);
  const start = { x: stops[0].x + CARD_WIDTH, y: level(stops[0]) };
  const legs = stops.slice(1).map((stop, i) => {
    const [left, y] = [stops[i].x + CARD_WIDTH, level(stops[i])];
    const bend = stop.namespace === stops[i].namespace ? curve(left, y, stop.x - HEAD, level(stop)) : elbow(track, y, level(stop));
    return `H${left}${bend}H${stop.x}`;
  });
  return { d: `M${start.x} ${start.y}${legs.join("")}`, tip: backwards ? start : to };
}

// A folded arrow has no room set aside, and passes behind whatever is in its way.
function directRoute({ from, to }) {
  const x = from.x + CARD_WIDTH;
  const bulge = Math.max(GUTTER / 2, Math.min(Math.abs(to.x - x) / 2, PITCH / 2));
  return { d: `M${x} ${from.y}C${x + bulge} ${from.y} ${to.x - bulge} ${to.y} ${to.x - HEAD} ${to.y}`, tip: to };
}

function curve(x1, y1, x2, y2) {
  const middle = (x1 + x2) / 2;
  return `C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}

function elbow(x, y1, y2) {
  const turn = Math.sign(y2 - y1) * Math.min(CORNER, Math.abs(y2 - y1) / 2);
  return `H${x - CORNER}q${CORNER} 0 ${CORNER} ${turn}V${y2 - turn}q0 ${turn} ${CORNER} ${turn}`;
}

// The whole drawing as a file of its own.
function toSVGFile(scene, { width, height }) {
  const margin = 16;
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  const copy = scene.cloneNode(true);
  copy.removeAttribute("transform");
  const file = svg("svg", { ...size, viewBox: `${-margin} ${-margin} ${size.width} ${size.height}` },
    svg("rect", { ...size, x: -margin, y: -margin, fill: "#fff" }), copy);
  const style = `<style>${byId("graph-style").textContent}</style>`;
  return new Blob([new XMLSerializer().serializeToString(file).replace(">", () => `>${style}`)], { type: "image/svg+xml" });
}

