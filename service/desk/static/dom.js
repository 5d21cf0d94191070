// A mark that turns text around is shown as its code, and right-to-left words are set apart.
const LETTERS = "[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]";
const RIGHT_TO_LEFT = new RegExp(`(${LETTERS}+(?: +${LETTERS}+)*)`, "u");

function isolated(text) {
  const inert = text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
  return inert.split(RIGHT_TO_LEFT).map((part, at) => (at % 2 ? Object.assign(document.createElement("bdi"), { textContent: part }) : part));
}

// Children are appended as nodes or as text, never parsed, so a player's text stays text.
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...present(children).flatMap((child) => (typeof child === "string" ? isolated(child) : child)));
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

export function list(items) {
  return el("ul", {}, items.map((item) => el("li", {}, item)));
}
