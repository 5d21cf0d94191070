// Moves through the steps of a record. Each is a template that fills the slots which it changes.
import { keepStep, stepKept } from "./memory.js";

// Gives the function that shows a turn. Only one stepper's place `isKept` through a reload.
export function setUpSteps(stepper, { isKept }) {
  const steps = [...stepper.querySelectorAll("template")];
  const slider = stepper.querySelector("input");
  const buttons = stepper.querySelectorAll("button");
  const last = steps.length - 1;

  function go(wanted) {
    const at = Math.max(0, Math.min(last, wanted));
    slider.value = at;
    buttons[0].ariaDisabled = at === 0;
    buttons[1].ariaDisabled = at === last;
    const fillings = steps.slice(0, at + 1).flatMap((step) => [...step.content.children]);
    for (const slot of stepper.querySelectorAll("[data-slot]")) {
      const latest = fillings.findLast(({ dataset }) => dataset.fills === slot.dataset.slot);
      slot.replaceChildren(latest?.cloneNode(true) ?? "");
      slot.classList.toggle("current", slot.dataset.slot === steps[at].dataset.current);
    }
  }

  slider.max = last;
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  for (const button of buttons) button.addEventListener("click", () => go(slider.valueAsNumber + Number(button.dataset.by)));
  for (const done of isKept ? ["click", "change"] : []) stepper.addEventListener(done, () => keepStep(slider.valueAsNumber));
  go((isKept ? stepKept() : null) ?? ("fromTheEnd" in stepper.dataset ? last : 0));
  return (turn) => {
    go(turn);
    slider.focus({ preventScroll: true });
    stepper.scrollIntoView();
  };
}
