// Places whole drawings on the page. All cards stand on one grid of columns, so the gutters
// between columns are always free, and an arrow can run along one into another namespace.

const CARD_WIDTH = 216;
const GUTTER = 72;
const PITCH = CARD_WIDTH + GUTTER;
const LANE_PADDING = 20;
const LANE_HEADING = 44;
const LANE_GAP = 20;
const BLOCK_GAP = 20;
const PAGE_SHAPE = 1.7;

// Sets x and y, the middle of the left side, on every card and wire. Returns the lanes and the size of it all.
function layOut(cards) {
  const neighbours = (card) => [...card.outgoing.map((arrow) => arrow.to), ...card.incoming.map((arrow) => arrow.from)];
  const pieces = connected(cards, neighbours);
  const inNamespace = groupBy(cards, (card) => card.namespace);
  const stacks = connected([...inNamespace.keys()], (name) => inNamespace.get(name).flatMap(neighbours).map((card) => card.namespace));
  const piecesIn = groupBy(pieces, (piece) => piece[0].namespace);

  const blocks = stacks.map((names) => stackLanes(names.flatMap((name) => piecesIn.get(name) ?? [])));
  const page = bestFit(blocks, (columns) => pack(blocks, new Array(columns).fill(0), LANE_GAP));
  const lanes = [];
  for (const { block, column, y } of page.places) {
    for (const lane of block.lanes) {
      for (const slot of lane.slots) Object.assign(slot, { x: (column + slot.column) * PITCH + LANE_PADDING, y: slot.y + y + lane.y + LANE_HEADING });
      lanes.push({ ...lane, x: column * PITCH, y: y + lane.y, width: widthOf(block.columns) });
    }
  }
  return { lanes, width: widthOf(page.columns), height: page.height };
}

const widthOf = (columns) => Math.max(columns, 1) * PITCH - GUTTER + 2 * LANE_PADDING;
const bottomOf = (slots) => largest(slots, (slot) => slot.y + slot.height / 2);

// Splits items into connected groups, each in the order given.
function connected(items, neighbours) {
  const leaders = new Map();
  for (const item of items) {
    if (!leaders.has(item)) for (const member of reach([item], neighbours)) leaders.set(member, item);
  }
  return [...groupBy(items, (item) => leaders.get(item)).values()];
}

function toBlock(slots) {
  return { slots, columns: largest(slots, (slot) => slot.column + 1), height: bottomOf(slots) };
}

// Stacks the lanes of namespaces that refer to each other. The pieces that span namespaces are
// arranged together as a spine, and each lane's own pieces fill the room around it.
function stackLanes(pieces) {
  const spans = (piece) => piece.some((card) => card.namespace !== piece[0].namespace);
  const spine = toBlock(arrange(byLane(pieces.filter(spans).flat())));
  const own = pieces.filter((piece) => !spans(piece)).map((piece) => toBlock(arrange(piece)));
  const spineIn = groupBy(spine.slots, (slot) => slot.namespace);
  const ownIn = groupBy(own, (block) => block.slots[0].namespace);
  const namespaces = [...new Set([...spineIn.keys(), ...ownIn.keys()])];

  const stack = bestFit([spine, ...own], (columns) => {
    let height = 0;
    const lanes = namespaces.map((namespace) => {
      const skyline = new Array(columns).fill(0);
      const part = spineIn.get(namespace) ?? [];
      const first = -largest(part, (slot) => -slot.column, -Infinity);
      skyline.fill(bottomOf(part) + BLOCK_GAP, first, toBlock(part).columns);
      const lane = { namespace, y: height, ...pack(ownIn.get(namespace) ?? [], skyline, BLOCK_GAP) };
      lane.height += LANE_HEADING + LANE_PADDING;
      height += lane.height + LANE_GAP;
      return lane;
    });
    return { lanes, columns: largest(lanes, (lane) => lane.columns), height: height - LANE_GAP };
  });
  for (const lane of stack.lanes) {
    for (const { block, column, y } of lane.places) {
      for (const slot of block.slots) Object.assign(slot, { column: slot.column + column, y: slot.y + y });
    }
    lane.slots = [...spineIn.get(lane.namespace) ?? [], ...lane.places.flatMap(({ block }) => block.slots)];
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
  const span = (result) => Math.max(widthOf(result.columns), result.height * PAGE_SHAPE);
  let columns = largest(blocks, (block) => block.columns, 1);
  let best = attempt(columns);
  while (widthOf(columns = Math.ceil(columns * 1.1)) < span(best)) {
    const result = attempt(columns);
    // Width has to earn its place: a little less height is not worth a lot of empty lane.
    if (span(result) < 0.95 * span(best)) best = result;
  }
  return best;
}

