// Fits text into the room that a drawing has for it.

const ruler = document.createElement("canvas").getContext("2d");
const FONT = getComputedStyle(document.body).fontFamily;

function measure(text, font) {
  ruler.font = `${font} ${FONT}`;
  return ruler.measureText(text).width;
}

// Cuts the middle out of text that is too wide, since names tend to differ at their ends.
function shorten(full, font, room) {
  const characters = [...visible(full)];
  let text = characters.join("");
  for (let keep = Math.min(characters.length - 1, room >> 2); keep > 2 && measure(text, font) > room; keep--) {
    text = [...characters.slice(0, Math.ceil(keep / 2)), "…", ...characters.slice(-(keep >> 1))].join("");
  }
  return text;
}

// Shortens names so that no two look the same: where they would, it is what they share that is cut out.
function shortenApart(names, font, room) {
  const labels = new Map();
  for (const [label, alike] of groupBy(new Set(names), (name) => shorten(name, font, room))) {
    const context = 3;
    const start = Math.max(0, sharedLength(alike) - context);
    const end = Math.max(0, sharedLength(alike.map((name) => [...name].reverse().join(""))) - context);
    for (const name of alike) {
      const rest = `${name.slice(start, name.length - end)}${end ? "…" : ""}`;
      labels.set(name, alike.length > 1 ? shorten(start > 6 ? `${name.slice(0, 6)}…${rest}` : name.slice(0, start) + rest, font, room) : label);
    }
  }
  return labels;
}

