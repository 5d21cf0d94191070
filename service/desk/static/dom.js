// Children are appended as nodes or as text, never parsed, so a player's text stays text.
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const present = (parts) => parts.flat(Infinity).filter((part) => part || part === 0);
export const byId = (id) => document.getElementById(id);
export const words = (code) => code.replaceAll("_", " ");
export const title = (code) => code[0].toUpperCase() + words(code.slice(1));
export const button = (label, onclick, more = {}) => el("button", { type: "button", onclick, ...more }, label);

export function banner(tone, heading, ...body) {
  return el("div", { class: `banner ${tone}`, role: "status" }, el("h2", {}, heading), body);
}

export function list(items, className = "") {
  return items.length > 0 && el("ul", { class: className }, items.map((item) => el("li", {}, item)));
}

export function table(headings, rows) {
  const row = (tag, cells) => el("tr", {}, cells.map((cell) => el(tag, {}, cell)));
  return el("div", { class: "scroll" }, el("table", {}, row("th", headings), rows.map((cells) => row("td", cells))));
}
