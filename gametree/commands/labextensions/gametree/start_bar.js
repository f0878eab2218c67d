// The bar above a notebook of ours that is not running. Its button runs every cell.

const IMPORTS = /^\s*(import|from) gametree\b/m;
const HEIGHT = 44; // px
const SETTLING = 3000; // ms for which widgets may still be growing, after the last cell has run
const INVITATION = "Run every cell, to bring the pictures to life.";

export class StartBar {
  // `runCell` runs one cell, and says whether it went well.
  constructor(panel, posters, widget, runCell) {
    Object.assign(this, { panel, posters, widget, runCell, hasRun: false, starting: false });
    this.button = Object.assign(document.createElement("button"), {
      className: "jp-mod-styled jp-mod-accept",
      textContent: "▶ Start",
      onclick: () => this.start(),
    });
    this.button.style.cssText = "cursor: pointer; flex: none; font-size: 15px; font-weight: bold; padding: 0 18px";
    this.words = Object.assign(document.createElement("span"), { role: "status" });
    widget.addClass("gametree-start");
    widget.node.append(this.button, this.words);
    widget.node.style.cssText = `align-items: center; background: var(--jp-layout-color2); box-sizing: border-box;
      color: var(--jp-ui-font-color0); display: flex; font-size: 14px; gap: 10px; min-height: ${HEIGHT}px; padding: 0 12px`;

    posters.onChange = ({ lost }) => {
      if (lost) this.hasRun = false;
      this.update();
    };
    this.update();
  }

  cellHasRun() {
    this.hasRun = true;
    this.update();
  }

  get wanted() {
    const { outputs, running, codeCells } = this.posters;
    const imports = codeCells.some((cell) => IMPORTS.test(cell.sharedModel.getSource()));
    return running.length < outputs.length || (imports && !running.length && !this.hasRun);
  }

  update() {
    if (this.starting || this.panel.isDisposed) return;
    this.words.textContent = INVITATION;
    if (!this.wanted) this.widget.parent = null;
    else if (!this.widget.parent) this.panel.contentHeader.addWidget(this.widget);
  }

  async start() {
    const { panel } = this;
    const place = new Place(panel.content);
    panel.content.node.focus({ preventScroll: true });
    this.button.disabled = this.starting = true;
    try {
      this.words.textContent = "Waiting for the kernel…";
      await panel.sessionContext.ready;
      await this.posters.ask(); // a busy kernel may have the widgets after all
      if (!this.wanted) return;
      const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
      for (const [index, cell] of cells.entries()) {
        this.words.textContent = `Starting: cell ${index + 1} of ${cells.length}…`;
        if (!cell.isDisposed && !(await this.run(cell))) break;
      }
    } finally {
      this.button.disabled = this.starting = false;
      this.update();
      setTimeout(() => place.release(), SETTLING);
    }
  }

  // Whether to go on. A learner's half-written cell must not keep those below it asleep.
  async run(cell) {
    if (await this.runCell(cell).catch(() => false)) return true;
    const error = cell.model?.outputs.toJSON().find((output) => output.ename);
    return Boolean(error) && error.ename !== "KeyboardInterrupt";
  }
}

// Holds the cell that is being read where it is, while outputs above it change their height.
class Place {
  constructor(notebook) {
    this.scroller = notebook.node.querySelector(".jp-WindowedPanel-outer");
    this.listening = new AbortController();
    const { signal } = this.listening;
    for (const name of ["wheel", "touchmove", "keydown", "pointerdown"]) {
      notebook.node.addEventListener(name, () => this.release(), { capture: true, passive: true, signal });
    }
    const { top } = this.scroller.getBoundingClientRect();
    const cell = notebook.widgets.find(({ node }) => node.getBoundingClientRect().bottom > top + HEIGHT);
    if (cell) this.hold(cell.node, cell.node.getBoundingClientRect().top);
  }

  hold(node, top) {
    if (this.listening.signal.aborted) return;
    if (node.offsetParent) this.scroller.scrollTop += node.getBoundingClientRect().top - top;
    requestAnimationFrame(() => this.hold(node, top));
  }

  release() {
    this.listening.abort();
  }
}
