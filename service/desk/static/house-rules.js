// A control for each setting that can take effect in the case.
import { byId, el, title, words } from "./dom.js";
import { flag, wholeNumber } from "./figures.js";

export const RULE = "rules/";
const OF_A_SHUFFLE = ["decks", "printed_jokers_per_deck", "hand_size", "wild_ranks", "gin_opening"];
const TWO_DAYS_MS = 48 * 3600 * 1000;
const asText = (value) => String(value ?? "");

const named = (rules) => Object.entries(rules)
  .map(([name, value]) => `${words(name)}: ${{ true: "yes", false: "no", null: "none" }[value] ?? words(String(value))}`)
  .join("; ");

export class HouseRules {
  constructor({ settings, topics, help, applies }) {
    this.schemas = settings;
    this.topics = topics;
    this.help = help;
    this.applies = applies;
    this.typed = new Map(); // By name, as text.
    this.playedAt = NaN;
    byId("rules").addEventListener("input", ({ target }) => {
      const name = target.name.slice(RULE.length);
      if (target.value.trim() === this.usual(name)) this.typed.delete(name);
      else this.typed.set(name, target.value.trim());
    });
  }

  // A setting that goes by the date has no one value to show, so whatever is typed for it is sent.
  usual(name) {
    return this.variant.values_by_date?.[name] ? "" : asText(this.variant.rules[name]);
  }

  showFor(variant) {
    this.variant = variant;
    const topics = [...new Set(variant.settings.map((name) => this.topics[name]))];
    byId("rules").replaceChildren(...topics.map((topic) => el("section", {},
      el("h3", {}, topic),
      variant.settings.filter((name) => this.topics[name] === topic).map((name) => this.control(name)))));
  }

  // `subject` is a hand, a deal or seeds, and `role` is a hand's, once it is chosen.
  offerFor(subject, role) {
    const given = { ...this.read(this.typed), money: this.variant.has_point_value };
    this.offered = this.variant.settings.filter((name) => {
      if (subject === "seeds") return OF_A_SHUFFLE.includes(name);
      const { subjects, needs, role: itsRole = role } = this.applies[name];
      return subjects.includes(subject) && (!needs || this.mayHold(needs, Boolean, given)) && (!role || role === itsRole);
    });
    for (const control of byId("rules").querySelectorAll("[name]")) {
      control.closest("label").hidden = !this.offered.includes(control.name.slice(RULE.length));
    }
    for (const topic of byId("rules").children) topic.hidden = !topic.querySelector("label:not([hidden])");
  }

  control(name) {
    const { type, enum: allowed } = this.schemas[name];
    const choices = type === "boolean" ? [["Yes", true], ["No", false]] : allowed?.map((each) => [title(each), each]);
    const byDate = this.variant.values_by_date?.[name] && "By the date";
    const control = choices
      ? el("select", { name: RULE + name }, byDate && new Option(byDate, ""), choices.map(([label, value]) => new Option(label, value)))
      : el("input", { name: RULE + name, inputmode: "numeric", placeholder: byDate ?? (type.includes("null") ? "none" : "") });
    control.value = this.typed.get(name) ?? this.usual(name);
    return el("label", {}, el("span", {}, title(name), el("small", {}, this.help[name])), control);
  }

  // A link's setting of no known name is sent all the same, to be refused and not dropped.
  get changed() {
    const applies = (name) => this.offered.includes(name) || !(name in this.schemas);
    return this.read([...this.typed].filter(([name, text]) => applies(name) && text !== this.usual(name)));
  }

  read(typed) {
    return Object.fromEntries([...typed].map(([name, text]) => [name, this.parse(name, text)]));
  }

  parse(name, text) {
    if (this.schemas[name]?.type === "boolean") return flag(text);
    if (text) return wholeNumber(text);
    return this.schemas[name]?.type.includes("null") ? null : text;
  }

  // Only the service knows the time zone, so near a change the rules on both sides of it may hold.
  mayBeIn(period) {
    const [from, until] = [period - 1, period].map((at) => Date.parse(this.variant.changes_at[at]) - this.playedAt);
    return !(from > TWO_DAYS_MS || until < -TWO_DAYS_MS);
  }

  // Whether a setting passes the test at any date that the case may have.
  mayHold(name, test = Boolean, given = this.changed) {
    const byDate = this.variant.values_by_date?.[name]?.filter((_, period) => this.mayBeIn(period));
    const values = name in given ? [given[name]] : byDate ?? [this.variant.rules[name]];
    return values.some((value) => test(value));
  }

  get summary() {
    const idle = [...this.typed.keys()].filter((name) => name in this.schemas && !this.offered.includes(name));
    return [named(this.changed), idle.length && `no effect here: ${idle.map(words).join(", ")}`].filter(Boolean).join("; ");
  }
}
