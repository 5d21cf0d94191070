// A deck to click, which writes at the cursor of the same box that one can type in.
import { face, RANKS, SUITS } from "./cards.js";
import { button, byId, el } from "./dom.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };

const CARD = /(?<!\w ?)[♠-♧]\ufe0f?\w+|\w+(?:[♠-♧]\ufe0f?| [♠-♧]\ufe0f?(?!\w))?|[♠-♧]\ufe0f?\w*/g;

// A cursor inside a card goes to the end of it, and a selection takes in each card that it cuts.
function inWholeCards({ value, selectionStart, selectionEnd }) {
  const spans = [...value.matchAll(CARD)].map(({ 0: card, index }) => [index, index + card.length]);
  const around = (at) => spans.find(([from, to]) => from < at && at < to) ?? [at, at];
  const end = around(selectionEnd)[1];
  return [selectionStart === selectionEnd ? end : around(selectionStart)[0], end];
}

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
    const [start, end] = inWholeCards(box);
    const before = box.value.slice(0, start).replace(/([^\s])$|(?<=\S) +$/, "$1 ") + token;
    const after = box.value.slice(end).replace(/^ +/, "");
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
