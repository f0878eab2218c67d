// Boxes to type in or to tick. ipywidgets' own can report a key after the Enter that follows it.
import { claim, element } from "../../drawing/js/dom.js";
import { component } from "./component.js";
import { isInUse, isTyping } from "./keyboard.js";

const held = (type) => (type.startsWith("text") ? "value" : "checked");

export function showBoxes({ model, el }) {
  const form = element("div", { role: "group" });
  const view = `gt-${Math.random()}`;
  const inputs = () => [...form.querySelectorAll("input, textarea")];
  let built, serial, isSteered;

  const tell = (event) => {
    const values = inputs().map((input) => input[held(input.type)]);
    const submit = event.key === "Enter" && !event.repeat && !event.isComposing && event.target.type !== "textarea";
    if (event.type === "keydown" && !submit) return;
    model.send({ values, submit, serial, view });
  };

  const build = ({ type, rows, example }) => {
    const lines = rows.map(([name, columns]) => {
      const [tag, kind] = type === "textarea" ? [type, { rows: 1 }] : ["input", { type }];
      const input = (marks) => element(tag, { ...kind, name: view, autocomplete: "off", ...marks });
      if (held(type) === "checked") return element("label", {}, input(), element("span", {}, name));
      const boxes = columns.map((column) =>
        input({ "aria-label": `${name} ${column}`.trim(), placeholder: column === "value" ? "?" : column || example, spellcheck: false }),
      );
      return element("div", {}, element("span", {}, name), ...boxes);
    });
    form.replaceChildren(...lines);
    form.className = `gt-form gt-form-${rows.length > 1 || rows[0]?.[1].length > 1 ? type : "line"}`;
    form.classList.toggle("gt-wordy", rows.some(([name]) => name.length > 30));
    form.ariaLabel = rows.length > 1 ? "Answer" : null;
  };

  const show = () => {
    const data = model.get("data");
    if (data.view === view) return; // our own keys, and more may have been typed since
    const shape = JSON.stringify([data.type, data.rows, data.example]);
    if (shape !== built) build(data);
    [built, serial] = [shape, data.serial];
    inputs().forEach((input, index) => (input[held(data.type)] = data.values[index]));
  };

  for (const name of ["input", "keydown"]) form.addEventListener(name, tell);
  form.addEventListener("focusin", ({ target }) => isSteered || model.send({ cursor: inputs().indexOf(target) }));
  claim(el).append(form);
  model.on("change:data", show);
  model.on("msg:custom", ({ index, selects }) => {
    const target = document.activeElement;
    if (!isInUse(el) || (isTyping({ target }) && !form.contains(target))) return;
    isSteered = true; // by the kernel, which may have moved on by the time it heard of this
    inputs()[index]?.focus();
    if (selects) inputs()[index]?.select();
    isSteered = false;
  });
  show();
  return form;
}

export default component((view) => void showBoxes(view));
