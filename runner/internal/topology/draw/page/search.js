// Finds nodes by what the user types.

// The folders that all of a set's files lie in would match every object.
function indexWords(nodes) {
  const shared = sharedFolder(nodes.flatMap((node) => node.location?.file ?? []));
  for (const node of nodes) {
    node.words = [
      `${node.kind}/${node.name}`, node.namespace, node.location?.file.slice(shared.length),
      node.missing && "is:missing", node.external && "is:external", node.findings.map((finding) => `${finding.rule} is:${finding.severity}`),
    ].flat().filter(Boolean).join(" ").toLowerCase();
  }
}

const namesKind = (word, kind) => [kind, plural(kind)].some((form) => form.toLowerCase() === word) || data.shortNames[word] === kind;

// How well a term fits: 0 for not at all, and most for the whole name of an object that is there.
function fitOf(node, term) {
  const [kind, ...rest] = term.split("/");
  const typed = rest.length > 0 && rest.length < 3 && namesKind(kind, node.kind) && (rest.length < 2 || rest[0] === node.namespace);
  const [wanted, name] = [typed ? rest.at(-1) : term, node.name.toLowerCase()];
  if (name === wanted) return node.location ? 5 : 4;
  if (name.includes(wanted)) return name.startsWith(wanted) ? 3 : 2;
  return Number(node.words.includes(term) || namesKind(term, node.kind));
}

function matching(nodes, query) {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  return nodes.map((node) => ({ node, fits: terms.map((term) => fitOf(node, term)) }))
    .filter(({ fits }) => fits.length > 0 && !fits.includes(0))
    .sort((a, b) => sum(b.fits, Number) - sum(a.fits, Number))
    .map(({ node }) => node);
}

// Lists the matches, since some may be hidden, and brings those that are drawn into view.
function search(query) {
  byId("search").value = query;
  Object.assign(view, { found: matching(view.nodes, query), visited: -1 });
  byId("matches").textContent = query.trim() ? `${view.found.length} found` : "";
  select(null);
  if (view.found.length) showPanel(actions, describeMatches(view.found, actions));
  viewport.include(view.found.flatMap((node) => drawing.cardOf.get(node) ?? []));
}

function visitFound(step) {
  if (!view.found.length) return;
  view.visited = (Math.max(view.visited, step < 0 ? 0 : -1) + step + view.found.length) % view.found.length;
  byId("matches").textContent = `${view.visited + 1} of ${view.found.length}`;
  actions.go(view.found[view.visited]);
}

