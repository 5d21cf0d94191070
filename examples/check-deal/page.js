// Reads the form, and shows the deal that its seeds fix.
/* global commitmentTo, deal, shuffled, IN_ORDER */
"use strict";

const PIPS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const form = document.forms[0];
const fields = form.elements;
const result = document.getElementById("result");

function element(tag, className, ...contents) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...contents);
  return made;
}

function row(label, cards) {
  const faces = cards.map((card) => element("span", /[HD]$/.test(card) ? "card red" : "card", card.replace(/[SHDC]$/, (suit) => PIPS[suit])));
  return element("section", "", element("h2", "", label), ...faces.flatMap((face) => [face, " "]));
}

// Pasting adds stray spaces, so they count only in quotes.
function exactly(typed) {
  const text = typed.trim();
  return /^".*"$/.test(text) ? text.slice(1, -1) : text;
}

function seedsTyped() {
  const lines = fields.clientSeeds.value.split("\n").filter((line) => line.trim());
  return { serverSeed: exactly(fields.serverSeed.value), clientSeeds: lines.map(exactly) };
}

function tableTyped() {
  const number = (name) => fields[name].valueAsNumber;
  const table = Object.fromEntries(["seats", "decks", "jokersPerDeck", "handSize", "cuts"].map((name) => [name, number(name)]));
  if (number("firstSeat") > table.seats) throw new RangeError("The seat that started is not at this table.");
  return { ...table, eleventhCard: fields.eleventhCard.checked, firstSeat: fields.firstSeat.value ? number("firstSeat") - 1 : undefined };
}

function wasteTyped() {
  const cards = fields.waste.value.toUpperCase().replace(/[♠♥♦♣]/g, (pip) => "SHDC"["♠♥♦♣".indexOf(pip)]).split(/[\s,]+/).filter(Boolean);
  const unknown = cards.find((card) => !IN_ORDER.includes(card));
  if (unknown) throw new RangeError(`“${unknown}” is not a card. Write them as AS, 10H or JK.`);
  return cards;
}

async function verdictOn({ serverSeed, clientSeeds }) {
  const shown = fields.commitment.value.trim().toLowerCase();
  if (!shown) return element("p", "verdict", "With no commitment, nothing shows that these cards were fixed before play.");
  if (shown !== await commitmentTo(serverSeed)) {
    return element("p", "verdict bad", "✗ The seed does not match the commitment. Check that you copied both whole.");
  }
  const caution = clientSeeds.some(Boolean) ? "" : " No player gave a seed, so the platform could have chosen them.";
  return element("p", "verdict good", `✓ The seed matches the commitment. If you were shown that before the deal, the cards below were fixed before play.${caution} Compare them with yours.`);
}

async function check() {
  const [seeds, waste] = [seedsTyped(), wasteTyped()];
  if ([...seeds.serverSeed].length < 32) throw new RangeError("The platform's seed has at least 32 characters. Copy the whole of it.");
  const { hands, cuts, openCard, stock, firstSeat } = await deal(seeds, tableTyped());
  const label = `reshuffle ${fields.reshuffle.valueAsNumber}`;
  return [
    await verdictOn(seeds),
    element("p", "", `The players' seeds were read as: ${seeds.clientSeeds.map((seed) => `“${seed}”`).join(", ") || "none"}.`),
    ...hands.map((hand, seat) => row(`Seat ${seat + 1}${seat === firstSeat ? ", which starts" : ""}`, hand)),
    ...cuts.map((cut, at) => row(at ? "Second joker" : "Wild joker", [cut])),
    ...(openCard ? [row("Open card", [openCard])] : []),
    row("Stock, top first", stock),
    ...(waste.length ? [row(`Stock after ${label}, top first`, await shuffled(seeds, label, waste))] : []),
  ];
}

fields.game.addEventListener("input", () => {
  for (const [name, value] of Object.entries(fields.game.selectedOptions[0].dataset)) fields[name].value = value;
});
form.addEventListener("input", () => result.replaceChildren());
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  result.replaceChildren(...await check().catch((error) => [element("p", "verdict", error.message)]));
  result.scrollIntoView();
});
