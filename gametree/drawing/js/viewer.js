// Shows a scene, with zoom, pan and folding, and reports which part is picked.
import { button, element } from "./dom.js";
import { Folding } from "./folding.js";

const READING = 0.75; // the scale to zoom to, where the whole would be too small
const FOLDED = 0.7; // the scale to fold to
const MANY = 100; // nodes

export class Viewer {
  constructor(onPick) {
    this.onPick = onPick;
    this.onLook = () => {}; // hears of each zoom and pan
    this.legible = 0; // a scene that would be drawn smaller than this starts zoomed in
    this.foldsToFit = false; // a tree too big to read shows only its top levels
    this.svg = element("svg");
    this.foldButton = button("Fold", "Fold all but the current path", () => this.foldAll());
    this.tools = element(
      "div",
      { class: "gt-tools" },
      button("+", "Zoom in", () => this.zoom(1.4)),
      button("−", "Zoom out", () => this.zoom(1 / 1.4)),
      button("Fit", "Fit the whole picture", () => this.setView("fit")),
      this.foldButton,
    );
    this.root = element("div", { class: "gt-viewer" }, this.svg, this.tools);
    this.resizing = new ResizeObserver(([{ contentRect }]) => {
      this.size = [contentRect.width, contentRect.height];
      this.foldToFit();
      this.look();
      if (this.followed && contentRect.width) this.bring(this.followed);
    });
    this.resizing.observe(this.root);
    this.listen();
  }

  // `pickable` names the parts that can be picked; `pressed`, those that are on.
  load(scene, pickable = [], pressed = null) {
    const focused = this.svg.contains(document.activeElement) && document.activeElement.dataset.pick;
    if (scene.width !== this.scene?.width || scene.height !== this.scene?.height) this.view = null;
    this.scene = scene;
    this.extent = [scene.width, scene.height];
    this.parts = new Map();
    this.picks = [];
    const allowed = new Set(pickable);
    for (const [key, x, y, drawing, pick, label] of scene.parts) {
      const group = element("g", { transform: `translate(${x} ${y})`, "data-part": key });
      const shown = scene.branches.length <= MANY || !key.includes(":");
      this.parts.set(key, { group, x, y, drawing, shownX: x, shown });
      const [, layer, below] = key.match(/^(edge|label):(.*)/s) ?? [];
      if (allowed.has(below)) {
        group.dataset.leadsTo = below;
        // An unseen, wider copy makes an edge easy to hit.
        if (layer === "edge") this.parts.get(key).drawing += drawing.replace("<polyline", '<polyline class="gt-reach"');
      }
      if (!allowed.has(pick)) continue;
      const marks = { "data-pick": pick, role: "button", "aria-label": label || pick, tabindex: -1 };
      if (pressed) marks["aria-pressed"] = pressed.includes(pick);
      for (const mark of Object.entries(marks)) group.setAttribute(...mark);
      this.picks.push(group);
    }
    const role = this.picks.length ? "group" : "img";
    for (const mark of Object.entries({ ...scene.style, role, "aria-label": scene.alt })) {
      this.svg.setAttribute(...mark);
    }
    this.svg.replaceChildren();
    this.display();
    this.folding = scene.branches.length ? new Folding(scene, this.parts) : null;
    this.foldButton.hidden = !this.folding;
    this.foldButton.setAttribute("aria-pressed", (this.autoFold = false));
    this.current = this.folding?.root.name;
    this.root.style.setProperty("--gt-natural", `${scene.height}px`);
    const entry = this.picks.find((group) => group.dataset.pick === focused) ?? this.picks[0];
    entry?.setAttribute("tabindex", 0);
    this.foldToFit();
    this.look();
    if (focused) entry?.focus({ preventScroll: true });
  }

  // Gives parts new drawings, by key, and brings a node into sight.
  change(drawings, name) {
    for (const [key, drawing] of drawings) this.parts.get(key).drawing = drawing;
    this.follow(name);
    this.display();
  }

  // A browser lays out even hidden parts of an SVG, so those out of sight leave the page.
  display() {
    let next = this.svg.firstChild;
    for (const part of this.parts.values()) {
      const isThere = part.group === next;
      if (isThere) next = next.nextSibling;
      const wanted = part.shown && part.drawing;
      if (wanted && part.drawn !== part.drawing) part.group.innerHTML = part.drawn = part.drawing;
      if (wanted && !isThere) this.svg.insertBefore(part.group, next);
      if (isThere && !wanted) part.group.remove();
    }
  }

  // Brings a node into sight, if it is not there already.
  follow(name) {
    this.current = name ?? this.folding?.root.name;
    if (this.autoFold) this.folding.foldAllBut(this.current);
    if (this.autoFold || this.folding?.reveal(name)) this.arrange();
    this.followed = this.parts.get(`node:${this.current}`);
    if (this.followed) this.bring(this.followed);
  }

  bring(part) {
    if (this.view && this.view !== "fit") {
      const [across, down] = this.size.map((side) => side / this.view.scale / 2 - 70);
      if (Math.abs(part.shownX - this.view.x) > across) this.view.x = part.shownX;
      this.view.y = Math.min(Math.max(this.view.y, part.y + 10 - down), part.y + down);
    }
    this.look();
  }

  foldAll() {
    this.foldButton.setAttribute("aria-pressed", (this.autoFold = !this.autoFold));
    this.folding.folded.clear();
    if (this.autoFold) this.folding.foldAllBut(this.current);
    this.arrange();
    this.setView(null);
  }

  foldToFit() {
    if (!this.foldsToFit || !this.folding || !this.size?.[0]) return;
    const deepest = this.folding.height;
    let depth = deepest + 1;
    do {
      this.folding.foldFrom(--depth);
      this.arrange();
    } while (depth > 1 && this.fit < FOLDED);
    this.foldButton.setAttribute("aria-pressed", (this.autoFold = depth < deepest));
  }

  arrange() {
    const [right, bottom] = this.folding.arrange(80);
    const lowest = this.foldsToFit ? bottom + 100 : Infinity; // a stepper's levels keep their places
    this.extent = [right + 40, Math.min(lowest, this.scene.height)];
  }

  // The scale at which the whole shows.
  get fit() {
    return Math.min(this.size[0] / this.extent[0], this.size[1] / this.extent[1], 2);
  }

  // The view is "fit", or a scale and a centre, or null to let the size decide.
  setView(view) {
    this.view = view;
    this.look();
  }

  look() {
    if (!this.scene || !this.size?.[0] || !this.size[1]) return;
    const [width, height] = this.extent;
    const { fit } = this;
    let view = this.view;
    if (!view && fit < this.legible) {
      const part = this.parts.get(`node:${this.current}`) ?? { shownX: width / 2, y: 0 };
      const allLevels = this.size[1] / height;
      const scale = allLevels < this.legible ? READING : Math.min(READING, allLevels);
      view = this.view = { scale, x: part.shownX, y: part.y };
    }
    if (!view || view === "fit") view = { scale: fit };
    const [across, down] = this.size.map((side) => side / view.scale);
    const keep = (at, seen, all) =>
      seen >= all ? all / 2 : Math.min(Math.max(at ?? 0, seen / 2), all - seen / 2);
    this.seen = Object.assign(view, { x: keep(view.x, across, width), y: keep(view.y, down, height) });
    const box = [view.x - across / 2, view.y - down / 2, across, down].join(" ");
    if (box !== this.svg.getAttribute("viewBox")) this.svg.setAttribute("viewBox", box);
    const margin = this.scene.branches.length > MANY ? 80 : Infinity;
    this.folding?.showWithin(view, across / 2 + margin, down / 2 + margin);
    this.display();
    // Tab must always have a way in, though the part that had it is out of sight.
    const inSight = this.picks.filter((group) => group.parentNode);
    if (!inSight.some((group) => group.tabIndex === 0)) inSight[0]?.setAttribute("tabindex", 0);
    this.root.classList.toggle("gt-tiny", view.scale < 0.15);
    this.root.classList.toggle("gt-zoomed", view.scale > fit * 1.001);
    this.root.classList.toggle("gt-big", fit < 0.6 || this.autoFold);
    this.root.classList.toggle("gt-small", fit >= 0.9 && !this.view && !this.autoFold);
    this.onLook();
  }

  // Where a point of the scene is, in pixels from the viewer's top left corner.
  onScreen(x, y) {
    const { seen, size } = this;
    return [size[0] / 2 + (x - seen.x) * seen.scale, size[1] / 2 + (y - seen.y) * seen.scale];
  }

  zoom(factor) {
    const scale = Math.min(4, Math.max(0.002, this.seen.scale * factor));
    this.setView({ ...this.seen, scale });
  }

  pan(dx, dy) {
    const { scale, x, y } = this.seen;
    if (this.root.classList.contains("gt-zoomed")) this.setView({ scale, x: x + dx / scale, y: y + dy / scale });
  }

  // One finger has moved. What lies under the one that is `still` stays there.
  pinch(still, before, after) {
    const apart = (finger) => Math.max(1, Math.hypot(finger.x - still.x, finger.y - still.y));
    const { x, y, width, height } = this.svg.getBoundingClientRect();
    const [dx, dy] = [still.x - x - width / 2, still.y - y - height / 2];
    const old = this.seen.scale;
    this.zoom(apart(after) / apart(before));
    const growth = this.seen.scale / old - 1;
    this.pan(dx * growth, dy * growth);
  }

  listen() {
    let dragged = 0;
    const down = new Map(); // where each finger is, or the mouse with its button held
    this.svg.addEventListener("pointerdown", (event) => {
      if (event.isPrimary) down.clear();
      if (event.button === 0) down.set(event.pointerId, event);
      dragged = 0;
    });
    for (const name of ["pointerup", "pointercancel"]) {
      this.svg.addEventListener(name, (event) => down.delete(event.pointerId));
    }
    this.svg.addEventListener("pointermove", (event) => {
      const before = down.get(event.pointerId);
      if (!before || event.buttons !== 1) return;
      const other = [...down.values()].find((each) => each !== before);
      const [dx, dy] = [event.x - before.x, event.y - before.y];
      down.set(event.pointerId, event);
      dragged += Math.abs(dx) + Math.abs(dy);
      if (other) this.pinch(other, before, event);
      else this.pan(-dx, -dy);
    });
    this.svg.addEventListener("wheel", (event) => {
      if (!event.ctrlKey) return; // the plain wheel scrolls the page
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
    });
    this.svg.addEventListener("click", (event) => {
      const part = event.target.closest("[data-part]");
      if (!part || (dragged > 6 && this.root.classList.contains("gt-zoomed"))) return;
      const pick = part.dataset.pick ?? part.dataset.leadsTo;
      if (pick !== undefined) this.onPick(pick);
      else if ((this.folding?.nodes.size > 31 || this.autoFold) && part.dataset.part.startsWith("node:")) {
        this.folding.toggle(part.dataset.part.slice("node:".length));
        this.arrange();
        this.look();
      }
    });
    this.root.addEventListener("keydown", (event) => this.key(event));
  }

  // Shift and an arrow pans. On a part, arrows move between parts and Enter picks.
  key(event) {
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const index = this.picks.indexOf(event.target);
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow && event.shiftKey) this.pan(120 * arrow[0], 120 * arrow[1]);
    else if (event.key === "+" || event.key === "=") this.zoom(1.4);
    else if (event.key === "-") this.zoom(1 / 1.4);
    else if (index < 0) return;
    else if (arrow) {
      const next = this.picks.at((index + arrow[0] + arrow[1]) % this.picks.length);
      event.target.setAttribute("tabindex", -1);
      next.setAttribute("tabindex", 0);
      this.bring(this.parts.get(next.dataset.part));
      next.focus({ preventScroll: true });
    } else if (event.key === "Enter" || event.key === " ") this.onPick(event.target.dataset.pick);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  close() {
    this.resizing.disconnect();
  }
}
