// Puts cards in columns so that arrows are short, and as many as possible run from left to right.

// Sets each card's column and each arrow's two stops. Returns the first column of the right side.
function assignColumns(cards, arrows) {
  const order = readingOrder(cards);
  order.forEach((card, place) => Object.assign(card, { place, before: new Set(), after: new Set() }));
  for (const arrow of arrows) {
    arrow.backwards = (arrow.from.side - arrow.to.side || arrow.from.place - arrow.to.place) > 0;
    const [first, last] = arrow.stops = arrow.backwards ? [arrow.to, arrow.from] : [arrow.from, arrow.to];
    if (first.side !== last.side) continue;
    first.after.add(last);
    last.before.add(first);
  }

  const pieces = connected(order, (card) => [...card.before, ...card.after]);
  pieces.forEach(layer);
  const divide = largest(cards, (card) => (card.side ? 0 : card.column + 1));
  for (const piece of pieces) {
    // Pieces lie against the divide, across which their arrows run.
    const shift = piece[0].side ? divide : divide - 1 - largest(piece, (card) => card.column);
    for (const card of piece) card.column += shift;
  }
  return divide;
}

// A depth-first order, in which few arrows run backwards.
function readingOrder(cards) {
  const rank = (card) => FAMILIES.indexOf(card.node.family);
  const starts = [...cards].sort((a, b) => (a.incoming.length > 0) - (b.incoming.length > 0) || rank(a) - rank(b));
  // A workload may name the Services and Ingresses in front of it, yet reads best after them.
  const looksBack = ({ from, to, relations }) => relations.includes("steers") || (rank(from) > rank(to) && to.outgoing.some((arrow) => arrow.to === from));
  const onward = (card) => card.outgoing.filter((arrow) => !looksBack(arrow)).values();
  const seen = new Set();
  const finished = [];
  for (const start of starts) {
    if (seen.has(start)) continue;
    seen.add(start);
    for (const path = [[start, onward(start)]]; path.length;) {
      const next = path.at(-1)[1].next().value?.to;
      if (!next) finished.push(path.pop()[0]);
      else if (!seen.has(next)) {
        seen.add(next);
        path.push([next, onward(next)]);
      }
    }
  }
  return finished.reverse();
}

// Numbers the columns of one connected piece, given in reading order, from 0.
function layer(piece) {
  const twigs = prune(piece);
  const core = piece.filter((card) => !twigs.has(card));
  const afterAll = (card) => largest([...card.before], (other) => other.column + 1);
  for (const card of core) card.column = afterAll(card);

  // A card moves towards the side on which it has more neighbours.
  for (const card of [...core].reverse()) {
    if (card.after.size && card.after.size >= card.before.size) card.column = smallest([...card.after], (other) => other.column - 1);
  }
  for (const card of core) if (card.before.size > card.after.size) card.column = afterAll(card);

  for (const [card, { stem, step }] of [...twigs].reverse()) card.column = stem.column + step;
  const first = smallest(piece, (card) => card.column);
  for (const card of piece) card.column -= first;
}

// Takes off, outermost first, the cards that hang by one neighbour: they can always stand right beside it.
function prune(piece) {
  const twigs = new Map();
  const waiting = [...piece];
  for (const card of waiting) {
    if (card.before.size + card.after.size !== 1) continue;
    const [stem] = [...card.before, ...card.after];
    twigs.set(card, { stem, step: card.before.size ? 1 : -1 });
    for (const neighbours of [stem.before, stem.after]) neighbours.delete(card);
    for (const neighbours of [card.before, card.after]) neighbours.clear();
    waiting.push(stem);
  }
  return twigs;
}

