// Boxes to type in or to tick. ipywidgets' own can report a key after the Enter that follows it.
import { claim, element } from "../../drawing/js/dom.js";

export default {
  render({ model, el }) {
    const form = element("div");
    const inputs = () => [...form.querySelectorAll("input")];
    const tell = (event) => {
      const values = inputs().map((input) => (input.type === "text" ? input.value : input.checked));
      const submit = event.key === "Enter";
      if (event.type === "keydown" && !submit) return;
      model.get("data").values = values; // for a view that is drawn later
      model.send({ values, submit, serial: model.get("data").serial, at: inputs().indexOf(event.target) });
    };
    for (const name of ["input", "focusin", "keydown"]) form.addEventListener(name, tell);
    const show = () => {
      const { type, rows, values, example, label } = model.get("data");
      const group = `gt-${Math.random()}`;
      const lines = rows.map(([name, columns]) => {
        const input = (marks) => element("input", { type, name: group, autocomplete: "off", ...marks });
        if (type !== "text") return element("label", {}, input(), element("span", {}, name));
        const boxes = columns.map((column) =>
          input({ "aria-label": `${name} ${column}`.trim(), placeholder: column || example, spellcheck: false }),
        );
        return element("div", {}, element("span", {}, name), ...boxes);
      });
      form.replaceChildren(...lines);
      form.className = `gt-form gt-form-${rows.length > 1 || rows[0]?.[1].length > 1 ? type : "line"}`;
      form.role = "group";
      form.ariaLabel = label;
      inputs().forEach((input, index) => (input[type === "text" ? "value" : "checked"] = values[index]));
    };
    claim(el).append(form);
    model.on("change:data", show);
    model.on("msg:custom", (index) => {
      inputs()[index]?.focus();
      inputs()[index]?.select();
    });
    show();
  },
};
