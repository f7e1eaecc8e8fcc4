// The drawing as a file of its own. Few programs but browsers know CSS variables, so each shape gets its looks as plain attributes.

const SHAPE_LOOKS = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const TEXT_LOOKS = [...SHAPE_LOOKS, "font-family", "font-size", "font-weight", "text-anchor", "paint-order"];
const LOOKS = { g: ["opacity"], rect: [...SHAPE_LOOKS, "opacity"], path: SHAPE_LOOKS, text: TEXT_LOOKS, tspan: ["fill", "font-weight"] };

function withLooks(original) {
  if (!(original instanceof Element)) return original.cloneNode();
  const style = getComputedStyle(original);
  if (style.display === "none" && original.localName !== "title") return null;
  const copy = original.cloneNode();
  for (const name of ["tabindex", "role"]) copy.removeAttribute(name);
  for (const name of LOOKS[original.localName] ?? []) copy.setAttribute(name, style.getPropertyValue(name).replace(/(?<=\d)px/g, ""));
  return fill(copy, {}, [...original.childNodes].map(withLooks));
}

function toSVGFile(scene, { width, height }) {
  const margin = 16;
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  const copy = withLooks(scene);
  copy.removeAttribute("transform");
  const file = svg("svg", { ...size, viewBox: `${-margin} ${-margin} ${size.width} ${size.height}` },
    svg("rect", { ...size, x: -margin, y: -margin, fill: "#fff" }), copy);
  return new Blob([new XMLSerializer().serializeToString(file)], { type: "image/svg+xml" });
}

