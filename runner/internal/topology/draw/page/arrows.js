// Routes, draws and labels the arrows between laid-out cards.

const HEAD = 7;
const CORNER = 8;
const LABEL_FONT = "400 9px";
const LABEL_HEIGHT = 10;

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

function drawArrow(arrow, labelled) {
  const { from, to, relations, folded, broken } = arrow;
  const { d, tip } = folded ? directRoute(arrow) : route(arrow);
  const aside = ["policy", "monitoring"].includes(from.node.family.name) || relations.every((relation) => relation === "peer");
  return svg("g", { class: classes("edge", aside && "aside", folded && "folded", broken && "broken") },
    svg("title", {}, `${from.node.name} → ${to.node.name}: ${relations.join(", ")}`),
    svg("path", { class: "line", d }),
    svg("path", { class: "head", d: `M${tip.x} ${tip.y}l${tip.x > to.x ? HEAD : -HEAD} -3.5v7z` }),
    !folded && drawLabel(arrow, labelled));
}

// A label stands in a gutter, above one end of its arrow. labelled holds those that are drawn, by gutter.
// One that finds no room shows only while its arrow is lit.
function drawLabel({ relations, stops, backwards }, labelled) {
  const text = shorten(relations.join(", "), LABEL_FONT, GUTTER - HEAD - 5);
  const [first, last] = [stops[0], stops.at(-1)];
  const drop = backwards ? 20 : -4;
  const places = [
    { gutter: last.x, x: last.x - HEAD - 2, y: last.y + drop, anchor: "end" },
    { gutter: first.x + PITCH, x: first.x + CARD_WIDTH + HEAD, y: first.y + drop, anchor: "start" },
  ];
  // Where several arrows meet, a label at that end could be any of theirs.
  if (last.left.length > 1) places.reverse();
  const inTheWay = (place) => (labelled.get(place.gutter) ?? []).find((other) => Math.abs(other.y - place.y) < LABEL_HEIGHT);
  const free = places.find((place) => (inTheWay(place)?.text ?? text) === text);
  const { gutter, x, y, anchor } = free ? inTheWay(free) ?? free : places[1];
  if (free) labelled.set(gutter, [...labelled.get(gutter) ?? [], { gutter, x, y, anchor, text }]);
  return svg("text", { class: classes("label", !free && "crowded"), x, y, "text-anchor": anchor }, text);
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

