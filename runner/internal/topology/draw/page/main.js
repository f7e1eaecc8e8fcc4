// The controls around the picture, and the start.

const gapsInView = () => data.gaps.filter((gap) => !gap.sets.length || gap.sets.includes(view.nodes[0]?.set));

function showControls(nodes) {
  byId("back").hidden = !view.earlier.length;
  byId("whole").hidden = !drawing.heading;
  byId("fold").hidden = !drawing.foldable;
  byId("folded").textContent = `Draw ${drawing.foldable} more NetworkPolicy arrows`;
  fill(clear("gaps"), {}, [counted(gapsInView().length, "gap")]).hidden = !gapsInView().length;
  showSummary(nodes);
  showLegend(nodes);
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

function showSet(name) {
  const nodes = sets.get(name) ?? [];
  byId("sets").selectedIndex = [...sets.keys()].indexOf(name);
  indexWords(nodes);
  Object.assign(view, { nodes, scope: null, whole: false, selected: null, earlier: [] });
  redraw();
  search(byId("search").value);
  viewport.fit();
}

// The address keeps the set that was chosen, so that Back and a reload return to it. Otherwise the worst comes first.
function firstSet() {
  const asked = new URLSearchParams(location.hash.slice(1)).get("set");
  const harm = (name) => [(node) => node.errors, (node) => Number(node.missing), (node) => node.findings.length].map((count) => sum(sets.get(name), count));
  const worse = (a, b) => harm(b).map((count, i) => count - harm(a)[i]).find(Boolean) ?? 0;
  return sets.has(asked) ? asked : [...sets.keys()].sort(worse)[0];
}

function save() {
  const address = URL.createObjectURL(toSVGFile(viewport.scene, viewport.size));
  html("a", { href: address, download: "topology.svg" }).click();
  URL.revokeObjectURL(address);
}

for (const [id, listeners] of Object.entries({
  canvas: { click: onCanvasClick },
  search: {
    input: (event) => search(event.target.value),
    keydown: (event) => event.key === "Enter" && visitFound(event.shiftKey ? -1 : 1),
  },
  sets: {
    change(event) {
      const set = [...sets.keys()][event.target.selectedIndex];
      history.replaceState(null, "", `#${new URLSearchParams({ set })}`);
      showSet(set);
    },
  },
  unread: { click: () => showPanel(actions, describeUnread(data.unread)) },
  gaps: { click: () => showPanel(actions, describeGaps(gapsInView())) },
  back: { click: actions.back },
  whole: { click: actions.drawWhole },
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

const sharedBySets = sharedFolder([...sets.keys()]);
fill(byId("sets"), {}, [...sets].map(([name, nodes]) => {
  const errors = sum(nodes, (node) => node.errors);
  return html("option", { title: name }, name.slice(sharedBySets.length), errors > 0 && ` (${counted(errors, "error")})`);
})).hidden = sets.size < 2;
fill(byId("unread"), {}, [`${counted(data.unread.length, "input")} not read`]).hidden = !data.unread.length;
showSet(firstSet());
