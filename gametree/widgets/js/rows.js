import { claim, element } from "../../drawing/js/dom.js";
import { component } from "./component.js";

export default component(({ model, el }) => {
  const box = element("div", { class: "gt-rows" });
  const onkeydown = (event) => {
    const row = event.target;
    const next = { ArrowDown: row.nextSibling, ArrowUp: row.previousSibling, Enter: row, " ": row }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    next?.focus();
    next?.click();
  };
  const show = () => {
    const { title, header, rows, lit, pickable } = model.get("data");
    const focused = box.contains(document.activeElement);
    const cells = (tag, texts) => texts.map((text) => element(tag, {}, text));
    const body = rows.map((texts, index) => {
      const marks = { tabindex: index === (lit ?? 0) ? 0 : -1, onkeydown, onclick: () => model.send(index) };
      if (index === lit) marks["aria-current"] = "true";
      return element("tr", pickable ? marks : {}, ...cells("td", texts));
    });
    const head = element("thead", {}, element("tr", {}, ...cells("th", header)));
    box.replaceChildren(element("table", {}, element("caption", {}, title), head, element("tbody", {}, ...body)));
    if (focused) body[lit ?? 0]?.focus({ preventScroll: true });
  };
  claim(el).append(box);
  model.on("change:data", show);
  show();
});
