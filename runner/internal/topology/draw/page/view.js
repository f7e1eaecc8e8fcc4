// What is shown, and the actions that change it.

const data = JSON.parse(byId("data").textContent);
const sets = readGraph(data);
const viewport = new Viewport(byId("canvas"));

// scope, if set, holds the only nodes to draw, and whole forbids an overview. earlier lists the pictures to go back to.
const view = { nodes: [], scope: null, whole: false, hidden: new Set(), unstacked: new Set(), unfolded: false, selected: null, found: [], earlier: [] };
let drawing;

const actions = {
  go(node) {
    if (drawing.cardOf.get(node)?.members.length !== 1 || drawing.heading) {
      view.hidden.delete(node.family);
      if (drawing.heading || !(view.scope?.has(node) ?? true)) {
        const near = around([node]);
        enter(near.size > MOST_CARDS ? new Set([node, ...neighboursOf(node)]) : near, { whole: true });
      }
      view.unstacked.add(node);
      redraw();
      if (viewport.fitted || !viewport.shows(drawing.cardOf.get(node))) viewport.fit();
    }
    select(drawing.cardOf.get(node));
    focusOn(view.selected);
  },
  narrow(card) {
    const withNeighbours = new Set([...card.members, ...card.members.flatMap(neighboursOf)]);
    if (!card.group) enter(around(card.members));
    else enter(withNeighbours.size > MOST_CARDS ? new Set(card.members) : withNeighbours);
    redraw();
    viewport.fit();
  },
  drawWhole() {
    enter(view.scope, { whole: true });
    redraw();
    viewport.fit();
  },
  back() {
    const { place, focused, ...picture } = view.earlier.pop();
    Object.assign(view, picture);
    redraw();
    viewport.set(...place);
    drawing.cardOf.get(focused)?.element.focus({ preventScroll: true });
  },
  unstack(nodes) {
    for (const node of nodes) view.unstacked.add(node);
    redraw();
    actions.go(nodes[0]);
  },
  close: () => select(null),
};

// Changes the scope, and remembers the picture that is left.
function enter(scope, { whole = false } = {}) {
  view.earlier.push({
    scope: view.scope, whole: view.whole, unstacked: new Set(view.unstacked), selected: view.selected,
    place: [viewport.x, viewport.y, viewport.scale], focused: focusedCard()?.members[0],
  });
  Object.assign(view, { scope, whole });
}

function redraw() {
  const inScope = view.nodes.filter((node) => view.scope?.has(node) ?? true);
  const shown = inScope.filter((node) => !view.hidden.has(node.family));
  drawing = toCards(shown, view);
  if (drawing.cards.length > MOST_CARDS && !view.whole) drawing = toOverview(shown) ?? drawing;
  const layout = layOut(drawing.cards);
  viewport.show(drawScene(drawing, layout), layout);
  showControls(inScope);
  select(drawing.heading ? null : drawing.cardOf.get(view.selected?.node));
}

function select(card) {
  view.selected = card;
  if (card) showPanel(actions, describeCard(card, actions));
  else byId("panel").hidden = true;
  highlight();
  keepFocus();
}

// Lights the paths through the selected card, and the cards that the search found.
function highlight() {
  const start = view.selected ? [view.selected] : [];
  const below = reach(start, (card) => card.outgoing.map((arrow) => arrow.to));
  const above = reach(start, (card) => card.incoming.map((arrow) => arrow.from));
  const found = new Set(view.found.map((node) => drawing.cardOf.get(node)));
  const lit = new Set([...below, ...above]);
  for (const { from, to, folded, element } of drawing.arrows) {
    const onPath = folded ? [from, to].includes(view.selected) : below.has(from) || above.has(to);
    if (onPath) lit.add(from).add(to);
    element.classList.toggle("lit", onPath);
  }
  for (const card of drawing.cards) {
    card.element.classList.toggle("selected", card === view.selected);
    card.element.classList.toggle("lit", lit.has(card));
    card.element.classList.toggle("found", found.has(card));
  }
  viewport.scene.classList.toggle("dimmed", Boolean(view.selected || byId("search").value.trim()));
}

const focusedCard = () => drawing?.cards.find((card) => card.element === document.activeElement);

function focusOn(card) {
  card.element.focus({ preventScroll: true });
  viewport.reveal(card);
}

// The picture is one stop for the Tab key, and gets the focus when whatever had it is gone.
function keepFocus() {
  const stop = view.selected ?? focusedCard() ?? drawing.cards[0];
  for (const card of drawing.cards) card.element.setAttribute("tabindex", card === stop ? 0 : -1);
  const { activeElement } = document;
  if (activeElement === document.body || !activeElement.checkVisibility()) (view.selected?.element ?? byId("canvas")).focus({ preventScroll: true });
}

