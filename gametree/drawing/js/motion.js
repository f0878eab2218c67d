// What moves between one step and the next. It plays over a picture that already shows the new step,
// in layers of its own, so that nothing waits for it and the picture is not painted again.
import { element } from "./dom.js";

const BRIEFLY = { duration: 450, easing: "ease-in-out" };

export class Motion {
  constructor(viewer) {
    this.viewer = viewer;
    this.root = element("div", { class: "gt-motion", "aria-hidden": true });
    viewer.root.append(this.root);
    viewer.onLook = () => this.stop(); // a zoom or a pan would leave it in the wrong place
  }

  get wanted() {
    return Boolean(this.viewer.seen) && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  stop() {
    this.due = null;
    this.root.replaceChildren();
  }

  // Copies of these nodes and the edges down to them, as they look now.
  copies(names) {
    const parts = ["edge", "node"].flatMap((kind) => names.map((name) => this.viewer.parts.get(`${kind}:${name}`)));
    return parts.filter((part) => part?.group.parentNode).map(({ group }) => {
      const copy = element("g", { transform: group.getAttribute("transform") });
      copy.innerHTML = group.innerHTML;
      return copy;
    });
  }

  fade(copies) {
    if (!copies.length) return;
    const { scene, svg } = this.viewer;
    const layer = element("svg", { ...scene.style, viewBox: svg.getAttribute("viewBox") }, ...copies);
    this.play(layer, { opacity: [1, 0] });
  }

  // They set off once the step itself has been painted.
  travel(journeys) {
    this.due = journeys;
    const start = () => this.due === journeys && journeys.forEach((journey) => this.send(journey));
    requestAnimationFrame(() => setTimeout(start));
  }

  send([text, from, to]) {
    const ends = [from, to].map((name) => this.viewer.parts.get(`node:${name}`));
    if (!ends.some((part) => part.shown)) return;
    const places = ends.map((part) => this.viewer.onScreen(part.shownX, part.y + 18));
    const token = element("span", { style: `font-size: ${Math.max(12, 15 * this.viewer.seen.scale)}px` }, text);
    const transform = places.map(([left, top]) => `translate(${left}px, ${top}px) translate(-50%, -50%)`);
    this.play(token, { transform, opacity: [1, 1, 1, 1, 0] });
  }

  play(layer, keyframes) {
    this.root.append(layer);
    layer.animate(keyframes, BRIEFLY).onfinish = () => layer.remove();
  }
}
