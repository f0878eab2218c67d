// Serves the card of controls that holds it: hasty clicks, typed keys, waits, and files in and out.
import { element, toggleFullScreen } from "../../drawing/js/dom.js";
import { component } from "./component.js";
import { isInUse, isTyping } from "./keyboard.js";
import { typeAhead } from "./type_ahead.js";
import { Waiting } from "./waiting.js";

const CONTROLS = "button, select, input, tr, [data-pick]";
const NEED_NO_KERNEL = ".gametree-stepper, .gt-tools, .gt-enlarges";

function deliver({ name, text }, bytes) {
  if (!name) return navigator.clipboard?.writeText(text).catch(() => {});
  const href = URL.createObjectURL(new Blob([bytes]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function askForFile(model) {
  const input = element("input", { type: "file" });
  input.onchange = async () => {
    for (const file of input.files) model.send({ upload: file.name }, undefined, [await file.arrayBuffer()]);
  };
  input.click();
}

export default component(({ model, el }) => {
  const view = Math.random();
  const waiting = new Waiting(() => model.send({ ping: view }));
  const closing = new AbortController();
  let expectsDelivery = false; // or else every view would download the one file

  // On the window, since the card is attached only after this has rendered.
  const listen = (name, handler) => addEventListener(name, handler, { capture: true, signal: closing.signal });
  const isOurs = ({ target }) => el.isConnected && target.closest?.(".gt-card") === el.closest(".gt-card");

  typeAhead(model, el, listen);

  listen("click", (event) => {
    if (!isOurs(event)) return;
    const { target, detail } = event;
    const repeated = detail > 1 && target.closest("button.gt-once, .gt-once [data-pick]");
    if (repeated || target.closest(".gt-thinking .gt-once")) event.stopPropagation();
    else if (target.closest(".gt-delivers")) expectsDelivery = true;
    else if (target.closest(".gt-uploads")) askForFile(model);
    else if (target.closest(".gt-enlarges")) toggleFullScreen(el.closest(".gt-card"));
  });

  listen("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, repeat, target } = event;
    if (repeat && key === "Enter" && isOurs(event) && target.closest(".gt-once")) {
      event.preventDefault();
      event.stopPropagation();
    }
    const plain = /^[\p{L}\d]$/u.test(key) && !(ctrlKey || metaKey || altKey || repeat);
    if (plain && isInUse(el) && !isTyping(event) && el.closest(".gt-keyed:not(.gt-thinking)")) {
      model.send({ key });
      waiting.asked();
    }
  });

  for (const name of ["click", "change", "input", "keydown"]) {
    listen(name, (event) => {
      if (!isOurs(event) || event.target.closest(NEED_NO_KERNEL)) return;
      // Later, so that the control has sent its own message first.
      if (event.key === "Enter" || event.target.closest(CONTROLS)) setTimeout(() => waiting.asked());
    });
  }

  model.on("msg:custom", ({ ping, delivery }, buffers) => {
    if (ping === view) waiting.answered();
    if (delivery && expectsDelivery) {
      expectsDelivery = false;
      deliver(delivery, buffers[0]);
    }
  });
  el.classList.add("gt-overlay");
  el.append(waiting.sign);
  return () => closing.abort();
});
