// A layered drawing of connected cards: columns from left to right, and a lane for each namespace.
// Lanes lie one above another, on the left side or, for the namespaces in onRight, on the right.

const CARD_HEIGHT = 42;
const CARD_GAP = 12;
const WIRE_GAP = 9;
const SWEEPS = 12;

// Gives each card a side, a column, and a y within its lane. Each arrow gets its stops from left to right:
// its two cards, and between them a wire in every column that it crosses. Returns all cards and wires.
function arrange(cards, onRight = new Set()) {
  for (const card of cards) Object.assign(card, { side: Number(onRight.has(card.namespace)), height: CARD_HEIGHT });
  const arrows = cards.flatMap((card) => card.outgoing);
  const divide = assignColumns(cards, arrows);
  const slots = [...cards, ...addWires(cards, arrows, divide)];
  const lanes = [...groupBy(slots, (slot) => slot.namespace).values()];
  const rows = lanes.map((lane) => [...groupBy(lane, (slot) => slot.column).values()].sort((a, b) => a[0].column - b[0].column));
  untangle(rows);
  rows.forEach(straighten);
  return slots;
}

// Arrows to one card share their wires, so a much-used ConfigMap gets one line and not a sheaf.
function addWires(cards, arrows, divide) {
  for (const card of cards) Object.assign(card, { left: [], right: [], wires: new Map() });
  const wires = [];
  for (const arrow of arrows) {
    const [first, last] = arrow.stops;
    const between = [];
    for (let column = first.column + 1; column < last.column; column++) {
      const { namespace, side } = first.side < last.side && column >= divide ? last : first;
      const key = `${column} ${arrow.backwards} ${namespace}`;
      if (!arrow.to.wires.has(key)) {
        wires.push({ column, namespace, side, height: 0, left: [], right: [] });
        arrow.to.wires.set(key, wires.at(-1));
      }
      between.push(arrow.to.wires.get(key));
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
        // A neighbour in a lane above or below counts as lying on this lane's edge.
        const level = (other) => (other.side === slot.side ? Math.min(Math.max(other.rank, lane), lane + 1) : lane + other.rank % 1);
        slot.pull = neighbours.length ? sum(neighbours, level) / neighbours.length : slot.rank;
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
  for (const column of columns) settle(column, () => ({ y: 0, weight: 1 }));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of sweep % 2 ? [...columns].reverse() : columns) settle(column, (slot) => levelWithNeighbours(slot, sweep));
  }
  // The ends of chains go last, once what they hang from has stopped moving.
  for (const column of columns) settle(column, (slot) => (degree(slot) === 1 && levelWithNeighbours(slot, 0)) || { y: slot.y, weight: 50 });

  const slots = columns.flat();
  const top = smallest(slots, (slot) => slot.y - slot.height / 2);
  for (const slot of slots) slot.y = Math.round(slot.y - top);
}

function levelWithNeighbours(slot, sweep) {
  const levels = [...slot.left, ...slot.right].filter((other) => other.namespace === slot.namespace).map((other) => other.y).sort((a, b) => a - b);
  if (!levels.length) return null;
  const [upper, lower] = [levels[(levels.length - 1) >> 1], levels[levels.length >> 1]];
  // In a chain, one straight line looks better than two bent ones.
  if (slot.left.length === 1 && slot.right.length === 1) return { y: sweep % 2 ? upper : lower, weight: 1 };
  return { y: (upper + lower) / 2, weight: 1 };
}

// Puts each slot as near its wish as it can be without overlap: slots that would collide move as one run.
// A slot with no wish keeps close to the one above, and pulls on nothing.
function settle(column, wishOf) {
  const wishes = column.map(wishOf);
  const runs = [];
  let offset = 0;
  let lastWish = wishes.find(Boolean)?.y ?? column[0].y;
  column.forEach((slot, i) => {
    const above = column[i - 1];
    if (above) offset += (above.height + slot.height) / 2 + (above.height && slot.height ? CARD_GAP : WIRE_GAP);
    slot.offset = offset;
    const { y, weight } = wishes[i] ?? { y: lastWish, weight: 1e-4 };
    lastWish = y;
    let run = { size: 1, weight, total: weight * (y - offset) };
    while (runs.length && runs.at(-1).total / runs.at(-1).weight > run.total / run.weight) {
      const last = runs.pop();
      run = { size: last.size + run.size, weight: last.weight + run.weight, total: last.total + run.total };
    }
    runs.push(run);
  });
  let next = 0;
  for (const run of runs) {
    for (const slot of column.slice(next, next += run.size)) slot.y = run.total / run.weight + slot.offset;
  }
}

