// Building elements. Text only ever goes in as text nodes.

import { forget, keep, restore } from "./drafts.js";

const SVG = "http://www.w3.org/2000/svg";

function fill(node, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (name.startsWith("on")) node[name] = value;
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  add(node, children);
  return node;
}

function add(node, child) {
  if (Array.isArray(child)) for (const each of child) add(node, each);
  else if (child || child === 0) node.append(child);
}

export const $ = (id) => document.getElementById(id);

export const h = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const s = (tag, attributes, ...children) =>
  fill(document.createElementNS(SVG, tag), attributes, children);

export const button = (label, onclick, attributes) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const range = (count) => [...Array(count).keys()];

// Replaces an element's content. The focus and the caret stay on whatever has the same `data-key` or name.
export function put(parent, ...children) {
  const keyOf = (node) => node.dataset.key ?? node.name;
  const focused = document.activeElement;
  const key = parent.contains(focused) && keyOf(focused);
  const caret = [focused.selectionStart, focused.selectionEnd, focused.selectionDirection];
  parent.replaceChildren();
  add(parent, children);
  if (!key) return;
  const heir = [...parent.querySelectorAll("[data-key], [name]")].find((n) => keyOf(n) === key);
  heir?.focus({ preventScroll: true });
  if (heir?.selectionStart != null && caret[0] != null) heir.setSelectionRange(...caret);
}

// Like `put`, for drawings that change little: what is there already is altered, and not built again.
// So the nodes given may never reach the page, and must not be held on to.
export const patch = (parent, ...children) => patchChildren(parent, h("div", {}, children));

function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, index) => {
    const there = old.childNodes[index];
    if (!there) old.append(node);
    else if (there.nodeName !== node.nodeName) there.replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) patchElement(there, node);
    else if (there.data !== node.data) there.data = node.data;
  });
}

function patchElement(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const name of fresh.getAttributeNames()) {
    const value = fresh.getAttribute(name);
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  old.onkeydown = fresh.onkeydown;
  patchChildren(old, fresh);
}

// Clockwise from the top.
export function polar(radius, degrees) {
  const angle = (degrees * Math.PI) / 180;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)].map((n) => +n.toFixed(1));
}

// The first cell of each row is its heading.
export function table(headings, rows) {
  const cell = (content, index) =>
    index ? h("td", {}, content) : h("th", { scope: "row" }, content);
  const head = h(
    "tr",
    {},
    headings.map((text) => (text ? h("th", { scope: "col" }, text) : h("td"))),
  );
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h("div", { class: "scroll" }, h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}

export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

// Options are pairs of a value and its label.
export const select = (attributes, options, chosen) =>
  h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

// `submit` gets the values of the named controls. With `data-draft`, a name for it, what is typed is
// kept until `submit` returns true.
export function form(attributes, submit, ...children) {
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await submit(Object.fromEntries(new FormData(node)))) forget(node);
  };
  const node = h("form", { ...attributes, onsubmit }, children);
  node.addEventListener("input", ({ target }) => keep(target), { capture: true });
  restore(node);
  return node;
}
