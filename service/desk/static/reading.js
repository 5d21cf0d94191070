// Shows typed cards as the referee reads them, and above all whether it takes them as grouped.
import { ask, Problem } from "./api.js";
import { drawCards } from "./cards.js";
import { el, present } from "./dom.js";
import { inPlainWords } from "./words.js";

const PAUSE_MS = 150;

export const read = (text) => ask("read", JSON.stringify({ text }));

async function drawn(text) {
  try {
    const { groups, cards } = await read(text);
    const held = (groups?.flat() ?? cards).length;
    const said = groups
      ? `${held} cards in ${groups.filter((group) => group.length).length} groups.`
      : `${held} cards, not grouped: they will be judged on their best arrangement.`;
    return [el("p", { class: groups ? "muted" : "caution" }, said), el("div", { class: "groups" }, (groups ?? [cards]).map((group) => drawCards(group)))];
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    return el("p", { class: "muted" }, inPlainWords(problem.errors[0]));
  }
}

export function showAsRead(box, holder) {
  let timer;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    const text = box.value;
    if (!text.trim()) return holder.replaceChildren();
    timer = setTimeout(async () => {
      const parts = await drawn(text);
      if (box.value === text) holder.replaceChildren(...present([parts]));
    }, PAUSE_MS);
  });
}
