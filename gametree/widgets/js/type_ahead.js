// After a click or an Enter, the kernel may be about to replace the box that the next keys are for.
// So until it has replied they go to the kernel, which hears everything in order, and types them itself.
import { isInUse, isTyping } from "./keyboard.js";

export function typeAhead(model, el, listen) {
  let awaited = null; // the ping that comes back when the kernel has caught up
  let hasTyped = false;
  const isOurs = ({ target }) =>
    el.closest(".gt-card")?.matches(".gt-types-ahead") &&
    isInUse(el) &&
    (target === document.body || el.closest(".gt-card").contains(target)) &&
    !target.closest(".gametree-stepper, .gt-tools");
  const wait = () => {
    const ping = (awaited = Math.random());
    setTimeout(() => model.send({ ping })); // after the control's own message
  };

  listen("click", (event) => isOurs(event) && event.target.closest("button, [data-pick]") && wait());

  listen("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey, isComposing } = event;
    const receives = target.closest?.(".gt-receives input");
    if (!isOurs(event) || ctrlKey || metaKey || altKey || isComposing || (isTyping(event) && !receives)) return;
    if (key === " " && target.matches("[type=radio], [type=checkbox]")) return;
    // These work a button or move the focus, unless they follow some typing.
    const controls = ["Enter", " ", "Tab"].includes(key);
    const types = controls ? (receives || hasTyped) && !shiftKey : key.length === 1 || key === "Backspace";
    const steps = /^Arrow(Left|Right)$/.test(key) && target.matches("button");
    if ((awaited && types) || steps) {
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat && key === "Enter") return;
      model.send({ key });
      hasTyped = !steps;
      wait();
    } else if (key === "Enter" || (key === " " && !receives)) wait();
  });

  model.on("msg:custom", ({ ping }) => {
    if (ping === awaited) [awaited, hasTyped] = [null, false];
  });
}
