// A deck to click, which writes into the same box that one can type in.
import { face, RANKS, SUITS } from "./cards.js";
import { button, byId, el } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

export function setUpDeck(box) {
  const write = (text) => {
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const add = (token) => write(`${box.value.trimEnd()} ${token} `.trimStart());
  const cards = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => {
    const { pip, spoken, colour } = face(rank + suit);
    return button([rank, el("span", {}, pip)], () => add(rank + suit), { class: colour, "aria-label": spoken, tabindex: -1 });
  }));

  // The whole deck is one stop for the Tab key.
  const deck = byId("deck");
  cards[0].tabIndex = 0;
  deck.append(...cards);
  deck.addEventListener("focusin", ({ target }) => cards.forEach((card) => { card.tabIndex = card === target ? 0 : -1; }));
  deck.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    cards[cards.indexOf(event.target) + ARROWS[event.key]]?.focus();
  });

  for (const extra of document.querySelectorAll("[data-add]")) extra.addEventListener("click", () => add(extra.dataset.add));
  byId("undo").addEventListener("click", () => write(box.value.replace(/(\||[^\s,|]+)[\s,]*$/, "")));
  byId("clear").addEventListener("click", () => write(""));
}
