// The keyboard, and the mouse on cards.

const zoomIn = () => viewport.zoom(1.3);
const zoomOut = () => viewport.zoom(1 / 1.3);

function choose(card) {
  if (card.group) actions.narrow(card);
  else select(card);
}

// Moves the focus to the nearest card in a direction. With no card in focus, it pans.
function step(event, right, down) {
  const from = focusedCard();
  if (!from || event.shiftKey) return viewport.set(viewport.x - 80 * right, viewport.y - 80 * down, viewport.scale);
  const ahead = (card) => (card.x - from.x) * right + (card.y - from.y) * down;
  const distance = (card) => ahead(card) + 3 * Math.abs((card.x - from.x) * down + (card.y - from.y) * right);
  const [next] = drawing.cards.filter((card) => ahead(card) > 0).sort((a, b) => distance(a) - distance(b));
  return next && focusOn(next);
}

function onKey(event) {
  if (event.key === "Escape") {
    event.preventDefault();
    return view.earlier.length && event.target !== byId("search") ? actions.back() : search("");
  }
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const card = focusedCard() ?? view.selected;
  const action = {
    "/": () => byId("search").select(), "0": () => viewport.fit(), "+": zoomIn, "=": zoomIn, "-": zoomOut,
    n: () => visitFound(1), N: () => visitFound(-1),
    f: card && (() => {
      if (!card.group) select(card);
      actions.narrow(card);
    }),
    Enter: focusedCard() && (() => {
      choose(card);
      if (!card.group) viewport.reveal(card);
    }),
    ArrowLeft: () => step(event, -1, 0), ArrowRight: () => step(event, 1, 0), ArrowUp: () => step(event, 0, -1), ArrowDown: () => step(event, 0, 1),
  }[event.key];
  if (action) event.preventDefault();
  return action?.();
}

// The first click of two opens the panel, which may take the card's place. So the second counts for that card, wherever it lands.
let lastClicked = null;

function onClick(event) {
  if (event.detail === 2 && lastClicked) {
    event.stopPropagation();
    if (!lastClicked.group) actions.narrow(lastClicked);
  } else {
    lastClicked = null;
  }
}

function onCanvasClick(event) {
  lastClicked = drawing.cards.find((card) => card.element.contains(event.target));
  if (!lastClicked) return select(null);
  choose(lastClicked);
  return lastClicked.group || viewport.uncover(lastClicked);
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", onClick, true);
document.addEventListener("mousedown", (event) => event.detail === 2 && lastClicked && event.preventDefault(), true);
document.addEventListener("keyup", (event) => event.key === "Tab" && focusedCard() && viewport.reveal(focusedCard()));

