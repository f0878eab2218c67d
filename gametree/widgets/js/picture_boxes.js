// Boxes that stand on a picture, each at its own spot. Any that has none goes below.
import { Viewer } from "../../drawing/js/viewer.js";
import { showBoxes } from "./boxes.js";
import { component } from "./component.js";

const HEIGHT = 22; // of a box, at the picture's own size

export default component(({ model, el }) => {
  const form = showBoxes({ model, el });
  const viewer = new Viewer(() => {});
  const inputs = () => [...form.querySelectorAll("input")];
  const spots = () => model.get("picture").spots ?? [];

  const place = () => {
    inputs().forEach((input, index) => {
      const spot = spots()[index];
      input.parentElement.classList.toggle("gt-placed", Boolean(spot));
      if (!spot || !viewer.seen) return input.removeAttribute("style");
      const { scale } = viewer.seen;
      const [width, height] = [spot[2] * scale, HEIGHT * scale];
      const [x, y] = viewer.onScreen(spot[0], spot[1]);
      const [left, top] = [x - width / 2, y - height / 2];
      const away = left < 0 || top < 0 || left + width > viewer.size[0] || top + height > viewer.size[1];
      // One that is out of sight can still be reached with Tab, which brings it back.
      input.style.cssText = away
        ? "left: 0; top: 0; opacity: 0; pointer-events: none"
        : `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px; font-size: ${15 * scale}px`;
    });
  };

  const load = () => {
    const { scene } = model.get("picture");
    viewer.root.hidden = !scene;
    if (scene) viewer.load({ ...scene, branches: [] }); // folding would move the nodes
    place();
  };

  viewer.legible = 0.52;
  viewer.onLook = place;
  form.addEventListener("focusin", ({ target }) => {
    const spot = spots()[inputs().indexOf(target)];
    if (spot) viewer.bring({ shownX: spot[0], y: spot[1] });
  });
  form.before(viewer.root);
  form.parentElement.classList.add("gt-on-picture");
  model.on("change:picture", load);
  model.on("change:data", place);
  load();
  return () => viewer.close();
});
