// Beside the picture: the listing with one line lit, or a table such as a queue.
import { element } from "./dom.js";

export class Sidebar {
  constructor() {
    this.code = element("div", { class: "gt-code", role: "group", "aria-label": "The algorithm", tabindex: 0 });
    this.panel = element("div", { class: "gt-panel", role: "group", "aria-label": "Table", tabindex: 0 });
    this.root = element("div", { class: "gt-side" }, this.panel, this.code);
  }

  load(film) {
    this.lines = film.listing.map((line) => element("div", { style: `--indent: ${line.search(/\S|$/)}ch` }, line.trim() || " "));
    this.code.replaceChildren(...this.lines);
    this.hasPanel = film.steps.some((step) => step.panel);
  }

  showCode(on) {
    this.code.hidden = !on;
    this.panel.hidden = on;
    this.root.hidden = !on && !this.hasPanel;
    this.revealLine();
  }

  show(line, panel) {
    this.lit?.removeAttribute("aria-current");
    this.lit = this.lines[line];
    this.lit?.setAttribute("aria-current", "step");
    this.revealLine();
    if (panel) this.panel.replaceChildren(table(panel));
    else this.panel.replaceChildren();
  }

  revealLine() {
    if (!this.lit || this.code.hidden) return;
    const { offsetTop } = this.lit;
    const { scrollTop, clientHeight } = this.code;
    if (offsetTop < scrollTop || offsetTop > scrollTop + clientHeight - 20) {
      this.code.scrollTop = offsetTop - clientHeight / 2;
    }
  }
}

function table({ title, header, rows, marked }) {
  const row = (tag, cells, fresh) =>
    element("tr", fresh ? { class: "gt-new" } : {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element(
    "table",
    {},
    element("caption", {}, title),
    row("th", header),
    ...rows.map((cells, index) => row("td", cells, marked.includes(index))),
  );
}
