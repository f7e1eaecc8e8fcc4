// Places whole drawings on the page. All cards stand on one grid of columns, so the gutters
// between columns are always free, and an arrow can run along one into another namespace.

const CARD_WIDTH = 216;
const GUTTER = 72;
const PITCH = CARD_WIDTH + GUTTER;
const LANE_PADDING = 20;
const LANE_HEADING = 44;
const LANE_GAP = 20;
const BLOCK_GAP = 20;
const DIVIDE = 96;
const PAGE_SHAPE = 1.8;

// A drawing no larger than this can be read on one screen as it is.
const ONE_SCREEN = 1500;

// Sets x and y, the middle of the left side, on every card and wire. Returns the lanes and the size of it all.
function layOut(cards) {
  const neighbours = (card) => [...card.outgoing.map((arrow) => arrow.to), ...card.incoming.map((arrow) => arrow.from)];
  const pieces = connected(cards, neighbours);
  const inNamespace = groupBy(cards, (card) => card.namespace);
  const stacks = connected([...inNamespace.keys()], (name) => inNamespace.get(name).flatMap(neighbours).map((card) => card.namespace));
  const piecesIn = groupBy(pieces, (piece) => piece[0].namespace);

  const blocks = stacks.map((names) => placeLanes(names.flatMap((name) => piecesIn.get(name) ?? [])));
  const page = bestFit(blocks, (columns) => pack(blocks, new Array(columns).fill(0), LANE_GAP));
  const lanes = page.places.flatMap(({ block, column, y }) => block.lanes.map((lane) => {
    const left = column * PITCH + lane.side * DIVIDE;
    for (const slot of lane.slots) Object.assign(slot, { x: left + slot.column * PITCH + LANE_PADDING, y: slot.y + y + lane.y + LANE_HEADING });
    return { ...lane, x: left + lane.first * PITCH, y: y + lane.y, width: widthOf(lane.columns) };
  }));
  return { lanes, width: largest(lanes, (lane) => lane.x + lane.width, 1), height: Math.max(page.height, 1) };
}

const widthOf = (columns) => columns * PITCH - GUTTER + 2 * LANE_PADDING;
const spanOf = (block) => Math.max(widthOf(block.columns), block.height * PAGE_SHAPE);
const bottomOf = (slots) => largest(slots, (slot) => slot.y + slot.height / 2);

function toBlock(slots) {
  return { slots, columns: largest(slots, (slot) => slot.column + 1), height: bottomOf(slots) };
}

// Places the lanes of namespaces that refer to each other: one above another, or, where that
// gets too tall, the busiest on one side and the rest on the other.
function placeLanes(pieces) {
  const stacked = stackSides(pieces, new Set());
  if (stacked.lanes.length < 2 || spanOf(stacked) <= ONE_SCREEN) return withSlots(stacked);

  const [busiest, ...rest] = [...groupBy(pieces.flat(), (card) => card.namespace)].sort((a, b) => b[1].length - a[1].length).map(([name]) => name);
  const cost = (block) => spanOf(block) + WIRE_GAP * block.wires;
  let best = { onRight: new Set(), cost: cost(stacked) };
  for (const onRight of [new Set(rest), new Set([busiest])]) {
    const tried = cost(stackSides(pieces, onRight));
    if (tried < best.cost) best = { onRight, cost: tried };
  }
  return withSlots(stackSides(pieces, best.onRight));
}

// The pieces that span namespaces are arranged together as a spine, and each lane's own pieces fill the room around it.
function stackSides(pieces, onRight) {
  const spans = (piece) => piece.some((card) => card.namespace !== piece[0].namespace);
  const spine = arrange(byLane(pieces.filter(spans).flat()), onRight);
  const own = pieces.filter((piece) => !spans(piece)).map((piece) => toBlock(arrange(piece)));
  const wires = spine.filter((slot) => !slot.height).length;
  if (!onRight.size) return { wires, ...bestFit([toBlock(spine), ...own], (columns) => stackLanes(spine, own, { side: 0, first: 0, columns })) };

  let first = 0;
  const sides = [0, 1].map((side) => {
    const slots = spine.filter((slot) => slot.side === side);
    const blocks = own.filter((block) => Number(onRight.has(block.slots[0].namespace)) === side);
    const columns = largest(blocks, (block) => block.columns, toBlock(slots).columns - first);
    // Where its own pieces make the left side wider than its part of the spine, the spine moves along.
    const shift = side ? 0 : columns - toBlock(slots).columns;
    for (const slot of spine) slot.column += shift;
    const stack = stackLanes(slots, blocks, { side, first, columns });
    first += columns;
    return stack;
  });
  return { wires, lanes: sides.flatMap((side) => side.lanes), columns: first + 1, height: largest(sides, (side) => side.height) };
}

function stackLanes(spine, own, { side, first, columns }) {
  const spineIn = groupBy(spine, (slot) => slot.namespace);
  const ownIn = groupBy(own, (block) => block.slots[0].namespace);
  let y = 0;
  const lanes = [...new Set([...spineIn.keys(), ...ownIn.keys()])].map((namespace) => {
    const part = spineIn.get(namespace) ?? [];
    const skyline = new Array(columns).fill(0).fill(bottomOf(part) + BLOCK_GAP, smallest(part, (slot) => slot.column) - first, toBlock(part).columns - first);
    const lane = { namespace, side, first, y, part, ...pack(ownIn.get(namespace) ?? [], skyline, BLOCK_GAP) };
    lane.height += LANE_HEADING + LANE_PADDING;
    y += lane.height + LANE_GAP;
    return lane;
  });
  const used = largest(lanes, (lane) => lane.columns);
  return { lanes: lanes.map((lane) => ({ ...lane, columns: used })), columns: used, height: y - LANE_GAP };
}

// Moves each lane's own pieces to the places that were found for them.
function withSlots(stack) {
  for (const lane of stack.lanes) {
    for (const { block, column, y } of lane.places) {
      for (const slot of block.slots) Object.assign(slot, { column: slot.column + lane.first + column, y: slot.y + y });
    }
    lane.slots = [...lane.part, ...lane.places.flatMap(({ block }) => block.slots)];
  }
  return stack;
}

// Sorts cards by lane: the busiest namespace in the middle, so that the others touch it or lie near.
function byLane(cards) {
  const lanes = [...groupBy(cards, (card) => card.namespace).values()].sort((a, b) => b.length - a.length);
  const order = [];
  lanes.forEach((lane, i) => (i % 2 || lanes.length < 3 ? order.push(lane) : order.unshift(lane)));
  return order.flat();
}

// Drops blocks, the largest first, where the skyline is lowest.
function pack(blocks, skyline, gap) {
  const places = [...blocks].sort((a, b) => b.columns - a.columns || b.height - a.height).map((block) => {
    let place = { y: Infinity };
    for (let column = 0; column + block.columns <= skyline.length; column++) {
      const y = Math.max(...skyline.slice(column, column + block.columns));
      if (y < place.y) place = { block, column, y };
    }
    skyline.fill(place.y + block.height + gap, place.column, place.column + block.columns);
    return place;
  });
  return { places, columns: skyline.findLastIndex((y) => y > 0) + 1, height: Math.max(gap, ...skyline) - gap };
}

// Tries ever more columns, and keeps the result that a screen can show largest.
function bestFit(blocks, attempt) {
  let columns = largest(blocks, (block) => block.columns, 1);
  let best = attempt(columns);
  while (widthOf(columns = Math.ceil(columns * 1.1)) < spanOf(best)) {
    const result = attempt(columns);
    // Width has to earn its place: a little less height is not worth a lot of empty lane.
    if (spanOf(result) < 0.95 * spanOf(best)) best = result;
  }
  return best;
}

