// From what is typed in a field to the cards of a request. A fault in them is placed at their own field.
import { ask, faultIn, Problem } from "./api.js";
import { inPlainWords } from "./words.js";

async function readAt(name, text) {
  try {
    const { groups, cards } = await ask("read", JSON.stringify({ text }));
    return groups ? { groups } : { cards };
  } catch (problem) {
    throw problem instanceof Problem && problem.errors[0].pointer ? faultIn(name, inPlainWords(problem.errors[0])) : problem;
  }
}

const inOneRow = ({ groups, cards }) => cards ?? groups.flat();

export const cardsIn = (form, name) => (form.text(name) ? readAt(name, form.text(name)) : {});

async function layOffsIn(form, name) {
  const layOffs = [];
  for (const part of form.text(name).split(/[;|]|[,\s](?=\s*\d+\s*:)/).filter((each) => each.trim())) {
    const [, number, cards] = part.match(/^\s*([1-9]\d?)\s*:(.+)/) ?? [];
    if (!cards) throw faultIn(name, "Write the number of the knocker's group, a colon, and the cards.");
    layOffs.push({ meld: number - 1, cards: inOneRow(await readAt(name, cards)) });
  }
  return layOffs;
}

// A card that is laid off may be typed in the hand too. Gin has one deck, so it is the same card.
export async function handIn(form, cardsField, layOffsField) {
  const [hand, layOffs] = [await cardsIn(form, cardsField), await layOffsIn(form, layOffsField)];
  if (hand.groups && !form.variant.takes_groups) return { cards: inOneRow(hand) };
  if (!layOffs.length) return hand;
  const laid = layOffs.flatMap(({ cards }) => cards);
  const groups = hand.groups?.map((group) => group.filter((card) => !laid.includes(card))).filter((group) => group.length);
  return { ...hand, ...(groups && { groups }), lay_offs: layOffs };
}
