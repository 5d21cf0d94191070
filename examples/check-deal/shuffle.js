// The scheme of docs/fair-deals.md, with nothing but the browser's own SHA-256.
// It is a classic script, as a browser loads no module from a file.
/* exported commitmentTo, deal */
"use strict";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const DECK = [..."SHDC"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const IN_ORDER = [...DECK, "JK"];

const utf8 = (text) => new TextEncoder().encode(text);

async function commitmentTo(serverSeed) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(serverSeed)));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Step 1.
async function* stream({ serverSeed, clientSeeds }, label) {
  const key = await crypto.subtle.importKey("raw", utf8(serverSeed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  for (let block = 0; ; block++) {
    const bytes = new DataView(await crypto.subtle.sign("HMAC", key, utf8([label, block, ...clientSeeds].join("\n"))));
    for (let at = 0; at < 32; at += 4) yield bytes.getUint32(at);
  }
}

// Step 2.
async function below(limit, numbers) {
  for (;;) {
    const { value } = await numbers.next();
    if (value < 2 ** 32 - (2 ** 32 % limit)) return value % limit;
  }
}

// Step 3, and with the label "reshuffle 1", "reshuffle 2" and so on, step 6.
async function shuffled(seeds, label, cards) {
  const pack = [...cards].sort((one, other) => IN_ORDER.indexOf(one) - IN_ORDER.indexOf(other));
  const numbers = stream(seeds, label);
  for (let place = pack.length - 1; place > 0; place--) {
    const other = await below(place + 1, numbers);
    [pack[place], pack[other]] = [pack[other], pack[place]];
  }
  return pack;
}

// Steps 4 and 5. Seats count from 0.
async function deal(seeds, { seats, decks, jokersPerDeck, handSize, cuts, eleventhCard = false, firstSeat }) {
  const deck = [...DECK, ...Array(jokersPerDeck).fill("JK")];
  const shoe = await shuffled(seeds, "deal", Array(decks).fill(deck).flat());
  if (shoe.length <= seats * handSize + cuts) throw new RangeError("This shoe has too few cards for so many seats.");
  const dealt = shoe.splice(0, seats * handSize);
  const hands = Array.from({ length: seats }, (_, seat) => dealt.filter((_, place) => place % seats === seat));
  const cutCards = shoe.splice(0, cuts);
  const first = firstSeat ?? await below(seats, stream(seeds, "toss"));
  const openCard = shoe.shift();
  if (eleventhCard) hands[first].push(openCard);
  return { hands, cuts: cutCards, openCard: eleventhCard ? null : openCard, stock: shoe, firstSeat: first };
}
