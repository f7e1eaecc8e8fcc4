// Draws laid-out cards and arrows as SVG.

const TEXT_LEFT = 42;
const HEAD = 7;
const CORNER = 8;

function drawScene({ cards, arrows }, { lanes }) {
  assignTracks(arrows);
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
  svg("text", { class: "name", x: TEXT_LEFT, y: 33 }, shorten(name, "600 13px", room)),
  drawBadge(members));
}

function drawBadge(nodes) {
  const errors = sum(nodes, (node) => node.errors);
  const count = errors || sum(nodes, (node) => node.findings.length);
  const width = 10 + 6 * String(count).length;
  return count > 0 && svg("g", { class: classes("badge", errors ? "error" : "warning"), transform: `translate(${CARD_WIDTH - 16} 0)` },
    svg("rect", { x: -width / 2, y: -7, width, height: 16, rx: 8 }), svg("text", { y: 4.5 }, String(count)));
}

// What the names in a stack begin with, or else the first few of them.
function sharedName(nodes) {
  const [first, last] = [nodes[0].name, nodes.at(-1).name];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return length >= 4 ? `${first.slice(0, length)}*` : `${first}, …`;
}

const ruler = document.createElement("canvas").getContext("2d");
const FONT = getComputedStyle(document.body).fontFamily;

// Cuts the middle out of text that is too wide, since names tend to differ at their ends.
function shorten(full, font, room) {
  const characters = [...visible(full)];
  ruler.font = `${font} ${FONT}`;
  let text = characters.join("");
  for (let keep = Math.min(characters.length - 1, room >> 2); keep > 2 && ruler.measureText(text).width > room; keep--) {
    text = [...characters.slice(0, Math.ceil(keep / 2)), "…", ...characters.slice(-(keep >> 1))].join("");
  }
  return text;
}

// An arrow into another namespace runs down a gutter. Those with different targets get a track each.
function assignTracks(arrows) {
  const crossing = arrows.filter((arrow) => arrow.from.namespace !== arrow.to.namespace).map((arrow) => arrow.stops.at(-1));
  for (const targets of groupBy(new Set(crossing), (card) => card.x).values()) {
    targets.sort((a, b) => a.y - b.y).forEach((card, i) => { card.track = 14 + (GUTTER - 36) * (i + 0.5) / targets.length; });
  }
}

function drawArrow(arrow) {
  const { from, to, stops, backwards } = arrow;
  // Arrows against the flow keep to a level of their own, clear of those that leave the same side.
  const shift = backwards ? 10 : 0;
  const level = (stop) => stop.y + (stop.height ? shift : 0);
  const start = stops[0].x + CARD_WIDTH;
  let d = `M${start} ${level(stops[0])}`;
  stops.slice(1).forEach((stop, i) => {
    const [left, y] = [stops[i].x + CARD_WIDTH, level(stops[i])];
    d += `H${left}${stop.namespace === stops[i].namespace ? curve(left, y, stop.x - HEAD, level(stop)) : elbow(left + stop.track, y, level(stop))}H${stop.x}`;
  });
  const head = backwards ? `M${start} ${level(to)}l${HEAD} -3.5v7z` : `M${to.x} ${to.y}l${-HEAD} -3.5v7z`;
  const aside = ["policy", "monitoring"].includes(from.node.family.name) || arrow.relations.every((relation) => relation === "peer");
  return svg("g", { class: classes("edge", aside && "aside", (from.node.missing || to.node.missing) && "broken") },
    svg("title", {}, `${from.node.name} → ${to.node.name}: ${arrow.relations.join(", ")}`),
    svg("path", { class: "line", d }), svg("path", { class: "head", d: head }));
}

function curve(x1, y1, x2, y2) {
  const middle = (x1 + x2) / 2;
  return `C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`;
}

function elbow(x, y1, y2) {
  const turn = Math.sign(y2 - y1) * CORNER;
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

