// The details beside the picture. `actions` has what its buttons do: go, narrow, unstack and close.

function showPanel(actions, ...content) {
  const panel = byId("panel");
  panel.replaceChildren(html("div", {}, html("button", { class: "close", "aria-label": "Close", click: actions.close }, "×"), content));
  panel.hidden = false;
  panel.scrollTop = 0;
}

function describeCard(card, actions) {
  const { node, members } = card;
  const stacked = members.length > 1;
  const withName = (owner, findings) => [...findings].sort((a, b) => a.severity.localeCompare(b.severity))
    .map((finding) => [(stacked || owner !== node) && link(owner, node, actions), describeFinding(finding)]);
  return [
    html("p", { class: classes("kind", node.family.name) }, kindOf(card)),
    html("h2", {}, nameOf(card)),
    html("p", { class: "note" }, [node.apiVersion, node.namespace ? `namespace ${node.namespace}` : "cluster-scoped"].filter(Boolean).join(" · ")),
    node.missing && html("p", { class: "error" }, "Missing: this set does not define it, and nothing is known to supply it."),
    node.external && html("p", {}, "Not part of this set: it is declared as existing, or left to the cluster or a controller."),
    !stacked && place(node.location),
    html("div", { class: "actions" },
      html("button", { click: () => actions.narrow(card) }, "Show only its relations (f)"),
      stacked && html("button", { click: () => actions.unstack(members) }, "Spread out")),
    section("Findings", members.flatMap((member) => withName(member, member.findings))),
    section("Broken references to it", members.flatMap((member) => member.incoming).flatMap((edge) => withName(edge.from, edge.findings))),
    section("Not seen", members.flatMap((member) => member.gaps).map(describeGap)),
    stacked ? section("Objects", members.map((member) => [link(member, node, actions), place(member.location)])) : [
      section("Leads to", node.outgoing.map((edge) => describeEdge(edge, edge.to, node, actions))),
      section("Reached from", node.incoming.map((edge) => describeEdge(edge, edge.from, node, actions))),
    ],
  ];
}

function describeMatches(nodes, actions) {
  const listed = 50;
  return [
    html("h2", {}, `${nodes.length} found`),
    html("ul", {}, nodes.slice(0, listed).map((node) => html("li", {}, link(node, {}, actions)))),
    nodes.length > listed && html("p", { class: "note" }, `The first ${listed} are listed.`),
  ];
}

function describeGaps(gaps) {
  return [
    html("h2", {}, "Not in the picture"),
    html("p", {}, "The cluster gets these too, but they could not be had or run offline. `runner test` says how to close each gap."),
    section("Not seen", gaps.map(describeGap)),
  ];
}

function describeGap({ kind, what, location }) {
  return [html("p", {}, html("span", { class: "note" }, `${kind} `), what), place(location)];
}

function describeUnread(findings) {
  return [html("h2", {}, "Not in the picture"), section("Input that could not be read", findings.map(describeFinding))];
}

function describeFinding({ severity, rule, message, remedy, location }) {
  return [
    html("p", {}, html("strong", { class: severity }, severity), " ", html("span", { class: "note" }, rule)),
    html("p", {}, message),
    remedy && html("p", { class: "note" }, remedy),
    place(location),
  ];
}

function describeEdge(edge, other, seenFrom, actions) {
  return [link(other, seenFrom, actions), html("span", { class: "note" }, ` · ${edge.relation}`), place(edge.location)];
}

function link(node, seenFrom, actions) {
  const elsewhere = node.namespace && node.namespace !== seenFrom.namespace ? ` in ${node.namespace}` : "";
  return html("button", { class: classes("link", node.missing && "error"), click: () => actions.go(node) }, `${node.kind}/${node.name}${elsewhere}`);
}

function place(location) {
  if (!location) return null;
  if (location.rendered) return html("code", {}, `${location.file} (line ${location.line} of its output)`);
  return html("code", {}, location.line ? `${location.file}:${location.line}` : location.file);
}

function section(title, items) {
  return items.length > 0 && [html("h3", {}, `${title} (${items.length})`), html("ul", {}, items.map((item) => html("li", {}, item)))];
}

