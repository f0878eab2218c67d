import { claim, element } from "../../drawing/js/dom.js";
import { component } from "./component.js";
import { isInUse } from "./keyboard.js";

const SETTLING = 100; // ms, for the rest of the card to take its new shape

export default component(({ model, el }) => {
  const box = element("div", { class: "gt-message", "aria-live": "polite" });
  const show = () => {
    const { verdict, mood, text, lines } = model.get("data");
    box.style.minHeight = `${1.35 * lines}em`;
    box.replaceChildren(element("strong", { class: `gt-${mood}` }, verdict), verdict && " ", text);
  };
  claim(el).append(box);
  model.on("change:data", show);
  model.on("msg:custom", () => isInUse(el) && setTimeout(() => box.scrollIntoView({ block: "nearest" }), SETTLING));
  show();
});
