// What is shown, and the controls that change it.

const data = JSON.parse(byId("data").textContent);
const sets = readGraph(data);
const viewport = new Viewport(byId("canvas"));
const view = { nodes: [], isolated: null, hidden: new Set(), unstacked: new Set(), unfolded: false, selected: null, found: [], visited: -1 };
let drawing;

const actions = {
  go(node) {
    if (drawing.cardOf.get(node)?.members.length !== 1) {
      if (!view.isolated?.has(node)) view.isolated = null;
      view.hidden.delete(node.family);
      view.unstacked.add(node);
      redraw();
    }
    select(drawing.cardOf.get(node));
    viewport.reveal(view.selected);
  },
  isolate(nodes) {
    view.isolated = nodes && around(nodes);
    redraw();
    viewport.fit();
  },
  unstack(nodes) {
    for (const node of nodes) view.unstacked.add(node);
    redraw();
    actions.go(nodes[0]);
  },
  close: () => select(null),
};

function redraw() {
  const inScope = view.nodes.filter((node) => view.isolated?.has(node) ?? true);
  drawing = toCards(inScope.filter((node) => !view.hidden.has(node.family)), view);
  const layout = layOut(drawing.cards);
  viewport.show(drawScene(drawing, layout), layout);
  for (const card of drawing.cards) {
    fill(card.element, {
      click() {
        select(card);
        viewport.uncover(card);
      },
      dblclick: () => actions.isolate(card.members),
      keydown: (event) => event.key === "Enter" && select(card),
    }, []);
  }
  byId("everything").hidden = !view.isolated;
  byId("fold").hidden = !drawing.foldable;
  byId("folded").textContent = `Draw ${drawing.foldable} more NetworkPolicy arrows`;
  showSummary(inScope);
  showLegend(inScope);
  select(drawing.cardOf.get(view.selected?.node));
}

function select(card) {
  view.selected = card;
  if (card) showPanel(actions, describeCard(card, actions));
  else byId("panel").hidden = true;
  highlight();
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

function search(query) {
  byId("search").value = query;
  Object.assign(view, { found: matching(view.nodes, query), visited: -1 });
  byId("matches").textContent = query.trim() ? `${view.found.length} found` : "";
  select(null);
}

function visitFound(step) {
  if (!view.found.length) return;
  view.visited = (Math.max(view.visited, step < 0 ? 0 : -1) + step + view.found.length) % view.found.length;
  byId("matches").textContent = `${view.visited + 1} of ${view.found.length}`;
  actions.go(view.found[view.visited]);
}

function showSummary(nodes) {
  const shown = new Set(nodes);
  const errors = sum(nodes, (node) => node.errors);
  const finder = (count, noun, style, query) => count > 0 && html("button", { class: style, click: () => search(query) }, counted(count, noun));
  fill(clear("summary"), {}, [
    html("span", {}, counted(nodes.filter((node) => !node.missing && !node.external).length, "object")),
    html("span", {}, counted(sum(nodes, (node) => node.outgoing.filter((edge) => shown.has(edge.to)).length), "relation")),
    finder(nodes.filter((node) => node.missing).length, "missing target", "error", "is:missing"),
    finder(errors, "error", "error", "is:error"),
    finder(sum(nodes, (node) => node.findings.length) - errors, "warning", "warning", "is:warning"),
  ]);
}

function showLegend(nodes) {
  const present = new Set(nodes.map((node) => node.family));
  const toggle = (family) => {
    if (!view.hidden.delete(family)) view.hidden.add(family);
    redraw();
    viewport.fit();
    byId("legend").querySelector(`.${family.name}`).focus();
  };
  fill(clear("legend"), {}, FAMILIES.filter((family) => present.has(family)).map((family) =>
    html("button", { class: family.name, title: "Show or hide", "aria-pressed": !view.hidden.has(family), click: () => toggle(family) }, family.title)));
}

function clear(id) {
  byId(id).replaceChildren();
  return byId(id);
}

function showSet(nodes) {
  Object.assign(view, { nodes, isolated: null, selected: null });
  redraw();
  search(byId("search").value);
  viewport.fit();
}

function save() {
  const address = URL.createObjectURL(toSVGFile(viewport.scene, viewport.size));
  html("a", { href: address, download: "topology.svg" }).click();
  URL.revokeObjectURL(address);
}

function onKey(event) {
  if (event.key === "Escape") search("");
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  const pan = (x, y) => () => viewport.set(viewport.x + x, viewport.y + y, viewport.scale);
  const action = {
    "/": () => byId("search").focus(), "0": () => viewport.fit(), "+": zoomIn, "=": zoomIn, "-": zoomOut,
    ArrowLeft: pan(80, 0), ArrowRight: pan(-80, 0), ArrowUp: pan(0, 80), ArrowDown: pan(0, -80),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

const zoomIn = () => viewport.zoom(1.3);
const zoomOut = () => viewport.zoom(1 / 1.3);

for (const [id, listeners] of Object.entries({
  canvas: { click: (event) => event.target.closest(".node") || select(null) },
  search: {
    input: (event) => search(event.target.value),
    keydown: (event) => event.key === "Enter" && visitFound(event.shiftKey ? -1 : 1),
  },
  sets: { change: (event) => showSet([...sets.values()][event.target.selectedIndex]) },
  unread: { click: () => showPanel(actions, describeUnread(data.unread)) },
  everything: { click: () => actions.isolate(null) },
  unfold: {
    change(event) {
      view.unfolded = event.target.checked;
      redraw();
      viewport.fit();
    },
  },
  save: { click: save },
  fit: { click: () => viewport.fit() },
  "zoom-in": { click: zoomIn },
  "zoom-out": { click: zoomOut },
})) fill(byId(id), listeners, []);
document.addEventListener("keydown", onKey);

fill(byId("sets"), {}, [...sets].map(([name, nodes]) => {
  const errors = sum(nodes, (node) => node.errors);
  return html("option", {}, `set ${name}`, errors > 0 && ` (${counted(errors, "error")})`);
})).hidden = sets.size < 2;
fill(byId("unread"), {}, [`${counted(data.unread.length, "input")} not read`]).hidden = !data.unread.length;
showSet(sets.values().next().value ?? []);
