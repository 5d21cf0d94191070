// Shows typed cards as the referee reads them, and above all whether it takes them as grouped.
import { ask, askDrawn, Problem } from "./api.js";
import { el } from "./dom.js";
import { inPlainWords } from "./words.js";

const PAUSE_MS = 150;

export const read = (text) => ask("read", JSON.stringify({ text }));

async function drawn(text) {
  try {
    return await askDrawn("read", JSON.stringify({ text }), { mayAskForKey: false });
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
      const asRead = await drawn(text);
      if (box.value === text) holder.replaceChildren(asRead);
    }, PAUSE_MS);
  });
}
