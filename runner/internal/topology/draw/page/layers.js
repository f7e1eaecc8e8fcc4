// A layered drawing of connected cards: columns from left to right, and a lane for each namespace.

const CARD_HEIGHT = 42;
const CARD_GAP = 12;
const WIRE_GAP = 9;
const SWEEPS = 12;

// Gives each card a column, and a y within its lane. Each arrow gets its stops from left to right: its
// two cards, and between them a wire in every column that it crosses. Returns all cards and wires.
function arrange(cards) {
  const arrows = cards.flatMap((card) => card.outgoing);
  assignColumns(cards, arrows);
  const slots = [...cards, ...addWires(cards, arrows)];
  const lanes = [...groupBy(slots, (slot) => slot.namespace).values()];
  const rows = lanes.map((lane) => [...groupBy(lane, (slot) => slot.column).values()].sort((a, b) => a[0].column - b[0].column));
  untangle(rows);
  rows.forEach(straighten);
  return slots;
}

// Orders the cards so that as many arrows as possible run forwards.
function readingOrder(cards) {
  const rank = (card) => FAMILIES.indexOf(card.node.family);
  const starts = [...cards].sort((a, b) => (a.incoming.length > 0) - (b.incoming.length > 0) || rank(a) - rank(b));
  const seen = new Set();
  const finished = [];
  for (const start of starts) {
    if (seen.has(start)) continue;
    seen.add(start);
    for (const path = [[start, start.outgoing.values()]]; path.length;) {
      const next = path.at(-1)[1].next().value?.to;
      if (!next) finished.push(path.pop()[0]);
      else if (!seen.has(next)) {
        seen.add(next);
        path.push([next, next.outgoing.values()]);
      }
    }
  }
  return finished.reverse();
}

function assignColumns(cards, arrows) {
  const order = readingOrder(cards);
  order.forEach((card, place) => Object.assign(card, { place, left: [], right: [], height: CARD_HEIGHT }));
  for (const arrow of arrows) {
    arrow.backwards = arrow.from.place > arrow.to.place;
    arrow.stops = arrow.backwards ? [arrow.to, arrow.from] : [arrow.from, arrow.to];
    arrow.stops[0].right.push(arrow.stops[1]);
    arrow.stops[1].left.push(arrow.stops[0]);
  }
  for (const card of order) card.column = largest(card.left, (other) => other.column + 1);

  // Moving a card up to its nearest target shortens more arrows than it stretches.
  for (const card of [...order].reverse()) {
    if (card.right.length && card.right.length >= card.left.length) card.column = -largest(card.right, (other) => 1 - other.column, -Infinity);
  }
  for (const card of order) {
    if (card.left.length > card.right.length) card.column = largest(card.left, (other) => other.column + 1);
  }
}

// Arrows to one card share their wires, so a much-used ConfigMap gets one line and not a sheaf.
function addWires(cards, arrows) {
  for (const card of cards) Object.assign(card, { left: [], right: [], wires: new Map() });
  const wires = [];
  for (const arrow of arrows) {
    const [first, last] = arrow.stops;
    const between = [];
    for (let column = first.column + 1; column < last.column; column++) {
      const key = `${column} ${arrow.backwards} ${first.namespace}`;
      if (!last.wires.has(key)) {
        wires.push({ column, namespace: first.namespace, height: 0, left: [], right: [] });
        last.wires.set(key, wires.at(-1));
      }
      between.push(last.wires.get(key));
    }
    arrow.stops = [first, ...between, last];
    arrow.stops.slice(1).forEach((stop, i) => {
      const before = arrow.stops[i];
      if (before.right.includes(stop)) return;
      before.right.push(stop);
      stop.left.push(before);
    });
  }
  return wires;
}

// Sorts each column by where its neighbours are, back and forth, and keeps the order with the fewest crossings.
function untangle(lanes) {
  const number = (column, lane) => column.forEach((slot, i) => { slot.rank = lane + (i + 0.5) / column.length; });
  const columns = lanes.flatMap((lane, i) => lane.map((slots) => ({ slots, lane: i }))).sort((a, b) => a.slots[0].column - b.slots[0].column);
  const all = columns.flatMap(({ slots }) => slots);

  // A depth-first walk gives a start in which what belongs together lies together.
  const walked = new Map();
  for (const stack = [...all].reverse(); stack.length;) {
    const slot = stack.pop();
    if (walked.has(slot)) continue;
    walked.set(slot, walked.size);
    for (const next of [...slot.right, ...slot.left].sort((a, b) => degree(b) - degree(a))) stack.push(next);
  }
  for (const { slots, lane } of columns) number(slots.sort((a, b) => walked.get(a) - walked.get(b)), lane);

  let best = { crossings: Infinity };
  for (let sweep = 0; sweep < 2 * SWEEPS && best.crossings > 0; sweep++) {
    const crossings = countCrossings(all);
    if (crossings < best.crossings) best = { crossings, ranks: all.map((slot) => slot.rank) };
    const [near, far] = sweep % 2 ? ["right", "left"] : ["left", "right"];
    for (const { slots, lane } of sweep % 2 ? [...columns].reverse() : columns) {
      for (const slot of slots) {
        const neighbours = slot[near].length ? slot[near] : slot[far];
        // A neighbour in another lane counts as lying on this lane's edge.
        slot.pull = neighbours.length ? sum(neighbours, (other) => Math.min(Math.max(other.rank, lane), lane + 1)) / neighbours.length : slot.rank;
      }
      number(slots.sort((a, b) => a.pull - b.pull), lane);
    }
  }
  all.forEach((slot, i) => { slot.rank = best.ranks[i]; });
  for (const { slots } of columns) slots.sort((a, b) => a.rank - b.rank);
}

const degree = (slot) => slot.left.length + slot.right.length;

// Two lines cross when their ends are in opposite orders, so this counts inversions.
function countCrossings(slots) {
  let crossings = 0;
  for (const column of groupBy(slots, (slot) => slot.column).values()) {
    const ends = [];
    for (const slot of column.sort((a, b) => a.rank - b.rank)) {
      for (const rank of slot.right.map((other) => other.rank).sort((a, b) => a - b)) {
        const place = ends.findLastIndex((end) => end <= rank) + 1;
        crossings += ends.length - place;
        ends.splice(place, 0, rank);
      }
    }
  }
  return crossings;
}

// Moves a lane's slots level with their neighbours, as far as the order in each column allows.
function straighten(columns) {
  for (const column of columns) settle(column, () => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of sweep % 2 ? [...columns].reverse() : columns) {
      settle(column, (slot) => {
        const levels = [...slot.left, ...slot.right].filter((other) => other.namespace === slot.namespace).map((other) => other.y).sort((a, b) => a - b);
        return levels.length ? (levels[levels.length >> 1] + levels[(levels.length - 1) >> 1]) / 2 : null;
      });
    }
  }
  const slots = columns.flat();
  const top = -largest(slots, (slot) => slot.height / 2 - slot.y, -Infinity);
  for (const slot of slots) slot.y = Math.round(slot.y - top);
}

// Puts each slot as near its wish as it can be without overlap: slots that would collide move as one run.
// A slot with no wish keeps close to the others.
function settle(column, wishOf) {
  const runs = [];
  let offset = 0;
  column.forEach((slot, i) => {
    const above = column[i - 1];
    if (above) offset += (above.height + slot.height) / 2 + (above.height && slot.height ? CARD_GAP : WIRE_GAP);
    slot.offset = offset;
    const wish = wishOf(slot);
    let run = { size: 1, weight: wish === null ? 0 : 1, total: wish === null ? 0 : wish - offset };
    const collides = (last) => !last.weight || !run.weight || last.total / last.weight > run.total / run.weight;
    while (runs.length && collides(runs.at(-1))) {
      const last = runs.pop();
      run = { size: last.size + run.size, weight: last.weight + run.weight, total: last.total + run.total };
    }
    runs.push(run);
  });
  let next = 0;
  for (const run of runs) {
    const start = run.weight ? run.total / run.weight : -offset / 2;
    for (const slot of column.slice(next, next += run.size)) slot.y = start + slot.offset;
  }
}

