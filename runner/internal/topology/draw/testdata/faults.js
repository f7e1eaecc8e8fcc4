// Lists what is wrong with the drawing on the page, as the browser has laid it out.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const scene = document.querySelector(".scene");
  const boxOf = (shape) => {
    const { e, f } = shape.parentNode.transform.baseVal.consolidate().matrix;
    return { left: e, top: f, right: e + shape.getBBox().width, bottom: f + shape.getBBox().height };
  };
  const holds = (box, x, y, slack) => x > box.left - slack && x < box.right + slack && y > box.top - slack && y < box.bottom + slack;
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const nodes = new Map(JSON.parse(document.getElementById("data").textContent).nodes.map((node) => [node.id, node]));
  const cards = all(".card").map((shape) => ({ ...boxOf(shape), ...nodes.get(shape.parentNode.dataset.id) }));
  const lanes = all(".lane rect").map((shape) => ({ ...boxOf(shape), id: shape.parentNode.textContent }));
  const faults = cards.length ? [] : ["there are no cards"];

  for (const boxes of [cards, lanes]) {
    boxes.forEach((a, i) => boxes.slice(0, i).filter((b) => overlap(a, b)).forEach((b) => faults.push(`${a.id} overlaps ${b.id}`)));
  }
  for (const card of cards) {
    const lane = lanes.find(({ id }) => id === (card.namespace ? `namespace ${card.namespace}` : "cluster-scoped"));
    if (!holds(lane, card.left, card.top, 0) || !holds(lane, card.right, card.bottom, 0)) faults.push(`${card.id} is outside its lane`);
  }
  for (const line of all(".edge:not(.folded) .line")) {
    const title = line.parentNode.querySelector("title").textContent;
    const length = line.getTotalLength();
    for (const end of [0, length].map((at) => line.getPointAtLength(at))) {
      if (!cards.some((card) => holds(card, end.x, end.y, 1))) faults.push(`${title} has a loose end`);
    }
    for (let at = 0; at < length; at += 40) {
      const { x, y } = line.getPointAtLength(at);
      for (const card of cards.filter((card) => holds(card, x, y, -1))) faults.push(`${title} runs through ${card.id}`);
    }
  }
  const [drawn, frame] = [scene, scene.parentNode].map((element) => element.getBoundingClientRect());
  if (!holds(frame, drawn.left, drawn.top, 0) || !holds(frame, drawn.right, drawn.bottom, 0)) faults.push("the drawing does not fit");
  return faults;
})();
