// A control for each setting of the game. What staff change is kept when the variant changes.
import { byId, el, title, words } from "./dom.js";

export const RULE = "rules/";
const asText = (value) => String(value ?? "");

// Text that is no whole number is sent as it is, for the service to say what is wrong with it.
export const wholeNumber = (text) => (/^\d{1,9}$/.test(text) ? Number(text) : text);

const named = (rules) => Object.entries(rules)
  .map(([name, value]) => `${words(name)}: ${{ true: "yes", false: "no", null: "none" }[value] ?? words(String(value))}`)
  .join("; ");

export class HouseRules {
  constructor({ settings, topics, help }) {
    this.schemas = settings;
    this.topics = topics;
    this.help = help;
    this.typed = new Map(); // By name, as text.
    byId("rules").addEventListener("input", ({ target }) => {
      const name = target.name.slice(RULE.length);
      if (target.value.trim() === asText(this.variant.rules[name])) this.typed.delete(name);
      else this.typed.set(name, target.value.trim());
    });
  }

  showFor(variant) {
    this.variant = variant;
    const topics = [...new Set(variant.settings.map((name) => this.topics[name]))];
    byId("rules").replaceChildren(...topics.flatMap((topic) => [
      el("h3", {}, topic),
      ...variant.settings.filter((name) => this.topics[name] === topic).map((name) => this.control(name)),
    ]));
  }

  control(name) {
    const { type, enum: allowed } = this.schemas[name];
    const choices = type === "boolean" ? [["Yes", true], ["No", false]] : allowed?.map((each) => [title(each), each]);
    const control = choices
      ? el("select", { name: RULE + name }, choices.map(([label, value]) => new Option(label, value)))
      : el("input", { name: RULE + name, inputmode: "numeric", placeholder: type.includes("null") ? "none" : "" });
    control.value = this.typed.get(name) ?? asText(this.variant.rules[name]);
    return el("label", {}, el("span", {}, title(name), el("small", {}, this.help[name])), control);
  }

  // A link's setting of no known name is sent all the same, to be refused and not dropped.
  get changed() {
    const applies = (name) => this.variant.settings.includes(name) || !(name in this.schemas);
    return Object.fromEntries([...this.typed]
      .filter(([name, text]) => applies(name) && text !== asText(this.variant.rules[name]))
      .map(([name, text]) => [name, this.read(name, text)]));
  }

  read(name, text) {
    if (this.schemas[name]?.type === "boolean") return { true: true, false: false }[text] ?? text;
    if (text) return wholeNumber(text);
    return this.schemas[name]?.type.includes("null") ? null : text;
  }

  get inForce() {
    return { ...this.variant.rules, ...this.changed };
  }

  get summary() {
    const idle = [...this.typed.keys()].filter((name) => name in this.schemas && !this.variant.settings.includes(name));
    return [named(this.changed), idle.length && `not in this game: ${idle.map(words).join(", ")}`].filter(Boolean).join("; ");
  }
}
