// Steps through a replayed record, turn by turn.
import { drawCards, drawGroup, short } from "./cards.js";
import { button, el, present, words } from "./dom.js";

function told(turn) {
  const did = [
    turn.drew && `drew ${short(turn.drew)}`,
    { show: "showed", drop: "dropped", miss: "missed the turn", leave: "left the table" }[turn.ended_by],
    turn.discarded && `${turn.ended_by === "show" ? "laid aside" : "discarded"} ${short(turn.discarded)}`,
    turn.outcome === "went_out" && "went out",
  ];
  return `${turn.player} ${present(did).join(", ")} (move ${turn.move}).`;
}

function tableAfter(replay, count) {
  const played = replay.turns.slice(0, count);
  const now = played.at(-1);
  const open = now ? now.open_card : replay.open_card;
  const melds = played.findLast((turn) => turn.table_melds)?.table_melds ?? [];
  const jokers = [...replay.jokers, ...(now?.second_joker_open ? replay.second_jokers : [])];
  const seat = (dealt) => {
    const last = played.findLast((turn) => turn.player === dealt.player) ?? dealt;
    const label = `Player ${dealt.player}${last.outcome ? ` · ${words(last.outcome)}` : ""}`;
    const group = drawGroup(label, "plain", drawCards(last.hand, { jokers }));
    group.classList.toggle("current", last === now);
    return group;
  };
  const stock = now ? ` · ${now.stock_size} in the stock` : "";
  return [
    replay.dealt.map(seat),
    melds.map((meld, at) => drawGroup(`Meld ${at + 1} on the table`, "plain", drawCards(meld))),
    drawGroup(`Top of the waste${stock}${now?.second_joker_open ? " · the second joker is open" : ""}`,
      "plain", drawCards(open ? [open] : [], { jokers })),
  ];
}

export function drawSteps(replay) {
  const last = replay.turns.length;
  const caption = el("p", { role: "status" });
  const view = el("div");
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": "Turn", oninput: () => go(slider.valueAsNumber) });
  const back = button("← Back", () => go(slider.valueAsNumber - 1));
  const next = button("Next →", () => go(slider.valueAsNumber + 1));

  function go(wanted) {
    const count = Math.max(0, Math.min(last, wanted));
    slider.value = count;
    back.ariaDisabled = count === 0;
    next.ariaDisabled = count === last;
    const illegal = count === last && replay.violation ? ` Then move ${replay.violation.move} is illegal.` : "";
    caption.textContent = (count ? `Turn ${count} of ${last}: ${told(replay.turns[count - 1])}` : "As dealt.") + illegal;
    view.replaceChildren(...present(tableAfter(replay, count)));
  }

  go(0);
  return [el("h2", {}, "Turn by turn"), el("div", { class: "steps" }, el("div", { class: "buttons" }, back, slider, next), caption, view)];
}
