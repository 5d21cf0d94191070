// A deck to click, which writes at the cursor of the same box that one can type in.
import { face, RANKS, SUITS } from "./cards.js";
import { button, byId, el } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

// Gives the function that forgets what there is to undo.
export function setUpDeck(box) {
  const earlier = [];
  const write = (text, cursor) => {
    box.value = text;
    box.setSelectionRange(cursor, cursor);
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const remember = () => earlier.push([box.value, box.selectionStart]);
  const add = (token) => {
    remember();
    // A cursor inside a card goes to the end of it.
    const rest = box.selectionStart === box.selectionEnd && /\w$/.test(box.value.slice(0, box.selectionStart))
      ? box.value.slice(box.selectionEnd).match(/^\w*/)[0].length : 0;
    const before = box.value.slice(0, box.selectionStart + rest).replace(/([^\s])$|(?<=\S) +$/, "$1 ") + token;
    const after = box.value.slice(box.selectionEnd + rest).replace(/^ +/, "");
    write(`${before} ${after}`, before.length + 1);
  };
  const cards = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => {
    const { pip, spoken, colour } = face(rank, suit);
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
  box.addEventListener("beforeinput", remember);
  byId("undo").addEventListener("click", () => earlier.length && write(...earlier.pop()));
  byId("clear").addEventListener("click", () => {
    remember();
    write("", 0);
  });
  return () => earlier.splice(0);
}
