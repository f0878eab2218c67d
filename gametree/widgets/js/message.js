import { claim, element } from "../../drawing/js/dom.js";
import { component } from "./component.js";

export default component(({ model, el }) => {
  const box = element("div", { class: "gt-message", "aria-live": "polite" });
  const show = () => {
    const { verdict, mood, text, lines } = model.get("data");
    box.style.minHeight = `${1.35 * lines}em`;
    box.replaceChildren(element("strong", { class: `gt-${mood}` }, verdict), verdict && " ", text);
  };
  claim(el).append(box);
  model.on("change:data", show);
  show();
});
