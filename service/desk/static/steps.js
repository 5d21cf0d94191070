// Steps through a replayed record turn by turn, up to and with an illegal move. It counts from 1.
import { drawCards, drawGroup, short } from "./cards.js";
import { button, el, present, words } from "./dom.js";

const DID = { show: "showed", knock: "knocked", pass: "passed", drop: "dropped", miss: "missed the turn", leave: "left the table" };

const reshuffled = (moves, from, to) => moves.slice(from, to + 1).some((move) => move.move === "reshuffle") && "The waste was shuffled into a new stock. ";

function told(turn, isWrong) {
  const did = [
    turn.drew && `drew ${short(turn.drew)}${turn.from ? ` from the ${turn.from}` : ""}`,
    isWrong ? "made a wrong show" : DID[turn.ended_by],
    turn.discarded && `${turn.ended_by === "show" ? "laid aside" : "discarded"} ${short(turn.discarded)}`,
    turn.outcome === "went_out" && "went out",
  ];
  return `${turn.player} ${present(did).join(", ") || "put cards down"} (move ${turn.move + 1}${"at" in turn ? `, at ${turn.at}` : ""}).`;
}

// Each step has its caption, the turns behind it, and whose it is.
function stepsOf(replay, moves) {
  const { turns, violation, state } = replay;
  const wrong = replay.shows.filter((show) => !show.hand.valid).map((show) => show.move);
  const after = (at) => (turns[at - 1]?.move ?? -1) + 1;
  const steps = [{ caption: "As dealt.", played: [] }, ...turns.map((turn, at) => ({
    caption: present([`Turn ${at + 1} of ${turns.length}: `, reshuffled(moves, after(at), turn.move), told(turn, wrong.includes(turn.move))]).join(""),
    played: turns.slice(0, at + 1),
    player: turn.player,
  }))];
  const calledOff = moves.slice(0, violation?.move).findIndex((move) => move.move === "void");
  if (calledOff >= 0) steps.push({ caption: `The deal was called off (move ${calledOff + 1}).`, played: turns, state });
  if (violation) {
    const move = moves[violation.move] ?? {};
    const tried = `${move.player ?? "the platform"} tried to ${move.move === "void" ? "call the deal off" : words(move.move ?? "start")}${move.from ? ` from the ${move.from}` : ""}`;
    const before = reshuffled(moves, after(turns.length), violation.move - 1) || "";
    steps.push({ caption: `${before}Move ${violation.move + 1} is illegal: ${tried}. ${violation.detail}`, played: turns, player: String(move.player), state, isIllegal: true });
  }
  return { steps, wrong };
}

function tableAt(replay, { played, player, state }, wrong) {
  const now = state ?? played.at(-1);
  const open = now ? now.open_card : replay.open_card;
  const melds = played.findLast((turn) => turn.table_melds)?.table_melds ?? [];
  const isSecondOpen = played.at(-1)?.second_joker_open;
  const jokers = [...replay.jokers, ...(isSecondOpen ? replay.second_jokers : [])];
  const seat = (dealt) => {
    const last = played.findLast((turn) => turn.player === dealt.player) ?? dealt;
    const outcome = wrong.includes(last.move) ? "wrong show" : last.outcome && words(last.outcome);
    const group = drawGroup(`Player ${dealt.player}${outcome ? ` · ${outcome}` : ""}`, "plain", drawCards(state?.hands[dealt.player] ?? last.hand, { jokers }));
    group.classList.toggle("current", dealt.player === player);
    return group;
  };
  return [
    replay.dealt.map(seat),
    melds.map((meld, at) => drawGroup(`Meld ${at + 1} on the table`, "plain", drawCards(meld))),
    drawGroup(`Top of the waste${now ? ` · ${now.stock_size} in the stock` : ""}${isSecondOpen ? " · the second joker is open" : ""}`,
      "plain", drawCards(open ? [open] : [], { jokers })),
  ];
}

export function drawSteps(replay, moves) {
  const { steps, wrong } = stepsOf(replay, moves);
  const last = steps.length - 1;
  const caption = el("p", { role: "status" });
  const view = el("div");
  const slider = el("input", { type: "range", min: 0, max: last, "aria-label": "Turn", oninput: () => go(slider.valueAsNumber) });
  const back = button("← Back", () => go(slider.valueAsNumber - 1));
  const next = button("Next →", () => go(slider.valueAsNumber + 1));

  function go(wanted) {
    const at = Math.max(0, Math.min(last, wanted));
    slider.value = at;
    back.ariaDisabled = at === 0;
    next.ariaDisabled = at === last;
    caption.replaceChildren(el("span", { class: steps[at].isIllegal ? "error" : "" }, steps[at].caption));
    view.replaceChildren(...present(tableAt(replay, steps[at], wrong)));
  }

  go(replay.violation ? last : 0);
  return [el("h2", {}, "Turn by turn"), el("div", { class: "steps" }, el("div", { class: "buttons" }, back, slider, next), caption, view)];
}
