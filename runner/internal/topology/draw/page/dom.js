const SVG = "http://www.w3.org/2000/svg";

// Text from manifests only ever becomes text nodes, with control and direction characters spelt out.
function visible(text) {
  return String(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\uFFFE\uFFFF]/gu, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else element.setAttribute(name, visible(value));
  }
  for (const child of children.flat(Infinity)) {
    if (child) element.append(child instanceof Node ? child : visible(child));
  }
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);
const byId = (id) => document.getElementById(id);
const classes = (...names) => names.filter(Boolean).join(" ");
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;
const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const largest = (items, value, floor = 0) => items.reduce((most, item) => Math.max(most, value(item)), floor);
const smallest = (items, value) => items.reduce((least, item) => Math.min(least, value(item)), Infinity);

function groupBy(items, key) {
  const groups = new Map();
  for (const item of items) {
    const name = key(item);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(item);
  }
  return groups;
}

// Everything that next leads to from start, start included.
function reach(start, next) {
  const seen = new Set(start);
  for (const item of seen) for (const neighbour of next(item)) seen.add(neighbour);
  return seen;
}

// Splits items into connected groups, each in the order given.
function connected(items, neighbours) {
  const leaders = new Map();
  for (const item of items) {
    if (!leaders.has(item)) for (const member of reach([item], neighbours)) leaders.set(member, item);
  }
  return [...groupBy(items, (item) => leaders.get(item)).values()];
}

function clear(id) {
  byId(id).replaceChildren();
  return byId(id);
}

// The length of what all the texts start with.
function sharedLength(texts) {
  let length = 0;
  while (texts.length && texts.every((text) => length < text.length && text[length] === texts[0][length])) length++;
  return length;
}

// The folders that all the paths start with, and their last slash.
const sharedFolder = (paths) => (paths[0] ?? "").slice(0, sharedLength(paths)).replace(/[^/]*$/, "");

