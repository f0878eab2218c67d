import { claim, element } from "../../drawing/js/dom.js";
import { component } from "./component.js";

export default component(({ model, el }) => {
  const label = element("span");
  const output = element("output");
  const input = element("input", { type: "range", min: 0 });
  const show = () => {
    const texts = model.get("texts");
    label.textContent = input.ariaLabel = model.get("label");
    input.max = texts.length - 1;
    input.value = model.get("index");
    output.textContent = input.ariaValueText = texts[model.get("index")];
  };
  input.oninput = () => {
    model.set("index", Number(input.value));
    model.save_changes();
  };
  claim(el).append(element("div", { class: "gt-slider" }, label, input, output));
  for (const name of ["label", "texts", "index"]) model.on(`change:${name}`, show);
  show();
});
