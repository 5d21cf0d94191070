// Each box that takes cards gets the same picker: a deck to click, and its cards as the referee reads them.
import { askDrawn, Problem } from "./api.js";
import { face, RANKS, SUITS } from "./cards.js";
import { button, el } from "./dom.js";
import { inPlainWords } from "./words.js";

const PAUSE_MS = 150;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -RANKS.length, ArrowDown: RANKS.length };
const CARD = /(?<!\w ?)[♠-♧]\ufe0f?\w+|\w+(?:[♠-♧]\ufe0f?| [♠-♧]\ufe0f?(?!\w))?|[♠-♧]\ufe0f?\w*/g;

// A cursor inside a card goes to the end of it, and a selection takes in each card that it cuts.
function inWholeCards({ value, selectionStart, selectionEnd }) {
  const spans = [...value.matchAll(CARD)].map(({ 0: card, index }) => [index, index + card.length]);
  const around = (at) => spans.find(([from, to]) => from < at && at < to) ?? [at, at];
  const end = around(selectionEnd)[1];
  return [selectionStart === selectionEnd ? end : around(selectionStart)[0], end];
}

// The whole deck is one stop for the Tab key.
function deckOf(add) {
  const cards = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => {
    const { pip, spoken, colour } = face(rank, suit);
    return button([rank, el("span", {}, pip)], () => add(rank + suit), { class: colour, "aria-label": spoken, tabindex: -1 });
  }));
  cards[0].tabIndex = 0;
  const onfocusin = ({ target }) => cards.forEach((card) => { card.tabIndex = card === target ? 0 : -1; });
  const onkeydown = (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    cards[cards.indexOf(event.target) + ARROWS[event.key]]?.focus();
  };
  return el("div", { class: "deck", role: "group", "aria-label": "Deck. Arrow keys move, and Enter adds the card.", onfocusin, onkeydown }, cards);
}

// Cards that appear push down what is under them, and a button that moves loses its click.
async function endOfAnyClick() {
  while (document.querySelector("button:active, summary:active")) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
}

async function drawn(text) {
  try {
    return await askDrawn("read", JSON.stringify({ text }), { mayAskForKey: false });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    return el("p", { class: "muted" }, inPlainWords(problem.errors[0]));
  }
}

// The box's data-cards says what it holds: a hand, melds, a row of cards, one card, or lay-offs.
class Picker {
  constructor(box) {
    this.box = box;
    this.kind = box.dataset.cards;
    this.earlier = [];
    this.remove = button("Remove the selected card", () => this.add(""), { disabled: "" });
    const buttons = el("div", { class: "buttons" },
      button("★ Joker", () => this.add("JK")),
      ["hand", "melds"].includes(this.kind) && button("New group", () => this.add("|")),
      button("Undo", () => this.earlier.length && this.write(...this.earlier.pop())),
      button("Clear", () => this.remember().write("", 0)),
      this.kind !== "lay_offs" && this.remove);
    // Pickers with one name close each other.
    this.panel = el("details", { class: "picker", name: "picker" }, el("summary", {}, "Pick from a deck"), deckOf((card) => this.add(card)), buttons);
    // Under the deck, which must not move as this grows.
    this.asRead = el("div", { class: `as-read ${this.kind}`, "aria-live": "polite" });
    box.closest("label").after(this.panel, this.asRead);
    box.addEventListener("beforeinput", () => this.remember());
    box.addEventListener("input", () => this.showAsRead());
    box.addEventListener("focus", () => this.mark(null)); // The text's own selection takes over.
    box.addEventListener("refill", () => {
      this.earlier.length = 0;
      this.showAsRead();
    });
  }

  remember() {
    this.earlier.push([this.box.value, this.box.selectionStart]);
    return this;
  }

  write(text, cursor) {
    this.box.value = text;
    this.box.setSelectionRange(cursor, cursor);
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // It goes at the cursor, or in the place of what is selected.
  add(token) {
    this.remember();
    if (this.kind === "one") return this.write(token, token.length);
    const [start, end] = inWholeCards(this.box);
    const before = this.box.value.slice(0, start).replace(/([^\s])$|(?<=\S) +$/, "$1 ") + (token && `${token} `);
    this.write(before + this.box.value.slice(end).replace(/^ +/, ""), before.length);
  }

  showAsRead() {
    clearTimeout(this.timer);
    const text = this.box.value;
    this.remove.disabled = true;
    this.asRead.inert = true; // Until it shows this text.
    if (!text.trim() || this.kind === "lay_offs") return this.asRead.replaceChildren();
    this.timer = setTimeout(async () => {
      const asRead = await drawn(text);
      await endOfAnyClick();
      if (this.box.value !== text) return;
      this.asRead.replaceChildren(asRead);
      this.asRead.inert = false;
      for (const card of this.asRead.querySelectorAll(".card")) {
        const control = button([], () => this.select(card), { class: "held", "aria-pressed": false, "aria-label": `Select the ${card.ariaLabel}` });
        card.replaceWith(control);
        control.append(card);
      }
    }, PAUSE_MS);
  }

  mark(card) {
    for (const control of this.asRead.querySelectorAll(".held")) control.ariaPressed = control.contains(card);
    this.remove.disabled = !card;
  }

  // The text is written again in standard spelling, so that the card's place in it is known.
  select(chosen) {
    const groups = [...this.asRead.querySelectorAll(".cards")].map((group) => [...group.querySelectorAll(".card")]);
    const isOneGroup = groups.length === 1 && this.asRead.querySelector("[data-read-as=groups]");
    const spelt = (name) => groups.map((group) => group.map(name).join(" ")).join(" | ") + (isOneGroup ? " |" : "");
    const start = spelt((card) => (card === chosen ? "@" : card.dataset.card)).indexOf("@");
    const isSelected = chosen.parentElement.ariaPressed !== "true";
    this.box.value = spelt((card) => card.dataset.card);
    this.box.setSelectionRange(isSelected ? start : this.box.value.length, isSelected ? start + chosen.dataset.card.length : this.box.value.length);
    this.mark(isSelected ? chosen : null);
    this.panel.open ||= isSelected;
    chosen.scrollIntoView({ block: "nearest" }); // The deck may have opened above it.
  }
}

export function addPickers(part) {
  for (const box of part.querySelectorAll("[data-cards]")) new Picker(box);
}
