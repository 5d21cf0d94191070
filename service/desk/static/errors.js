// Shows each fault beside its field, until that is mended.
import { button, el } from "./dom.js";
import { seatOf } from "./seats.js";
import { inPlainWords, stepsOf, whereIn } from "./words.js";

const OF_A_SEAT = { points: "points", net: "points", amounts: "amount" };

function fieldAt(form, { pointer, code }) {
  const [first, second, third] = stepsOf(pointer).filter((step, at) => at || !["hand", "deal", "ruling"].includes(step));
  if (first === "rules") return `rules/${second}`;
  if (form.mode === "seeds") return { shuffle: second, players: "seated", hands: code === "unknown_player" ? "holder" : "held" }[first] ?? first;
  if (form.mode === "hand") return ["text", "groups"].includes(first) ? "cards" : first;
  if (first === "amounts" && second === undefined) return "point_value";
  if (Object.hasOwn(OF_A_SEAT, first)) return `players/${seatOf(form, second)}/${OF_A_SEAT[first]}`;
  return first === "players" ? `players/${second}/${{ groups: "cards", undefined: "outcome" }[third] ?? third}` : first;
}

// The field to blame, if there is one, and what to say beside it.
function placed(form, error, sent) {
  const said = inPlainWords(error);
  if (!error.pointer) return [form.fields.namedItem(error.field ?? ""), said];
  if (form.mode === "document") return [form.fields.text, error.pointer === "#" || !sent ? said : `At ${whereIn(error.pointer, sent)}: ${said.replace(/^Choose /, "Add ")}`];
  const field = form.fields.namedItem(fieldAt(form, error) ?? "");
  return [field?.closest("[hidden]") ? null : field, said];
}

export function leadTo(field) {
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  field.scrollIntoView({ block: "center" });
}

// The words of a field's label, without its hint or its choices.
export function nameOf(field) {
  const label = field.closest("label").cloneNode(true);
  for (const part of label.querySelectorAll("input, select, textarea, small, [hidden], .error")) part.remove();
  const seat = field.closest(".seat")?.querySelector("legend").textContent;
  return [seat, label.textContent.trim()].filter(Boolean).join(", ");
}

export class Errors {
  constructor(form) {
    this.form = form;
    this.blamed = new Set();
    // A fault may be mended in another field than the one that it stands beside.
    form.element.addEventListener("input", ({ target }) => this.takeAway(this.blamed.has(target) ? [target] : this.blamed));
  }

  // Gives what there is to say in the place of a result.
  show({ errors }, sent) {
    const faults = errors.map((error) => placed(this.form, error, sent));
    for (const [field, message] of faults.filter(([blamed]) => blamed)) {
      this.blamed.add(field);
      field.ariaInvalid = true;
      field.closest("details")?.setAttribute("open", "");
      field.closest("label").append(el("span", { class: "error", role: "alert" }, message));
    }
    const [first] = this.blamed;
    if ("caret" in errors[0]) {
      first.blur(); // It scrolls to the caret only as it gets the focus.
      first.setSelectionRange(errors[0].caret, errors[0].caret);
    }
    first?.focus();
    const links = [...this.blamed].map((field) => ["See the message at ", button(nameOf(field), () => leadTo(field), { class: "link" })]);
    return [...links, ...new Set(faults.filter(([field]) => !field).map(([, message]) => message))];
  }

  // Each leaves its room, or the control under the pointer would move between two clicks.
  takeAway(fields) {
    for (const field of fields) {
      field.ariaInvalid = null;
      for (const error of field.closest("label").querySelectorAll(".error")) {
        const room = el("span", { class: "room" });
        room.style.height = `${error.getBoundingClientRect().height}px`;
        error.replaceWith(room);
      }
    }
  }

  clear() {
    this.takeAway(this.blamed);
    this.blamed.clear();
    for (const room of this.form.element.querySelectorAll(".room")) room.remove();
  }
}
