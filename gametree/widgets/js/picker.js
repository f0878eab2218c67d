import { claim } from "../../drawing/js/dom.js";
import { Viewer } from "../../drawing/js/viewer.js";
import { component } from "./component.js";

export default component(({ model, el }) => {
  const viewer = new Viewer((pick) => model.send(pick));
  const load = () => {
    const { scene, pickable, pressed, folds } = model.get("data");
    viewer.legible = folds ? 0 : 0.45;
    viewer.foldsToFit = folds;
    if (scene) viewer.load(scene, pickable, pressed);
  };
  claim(el).append(viewer.root);
  model.on("change:data", load);
  load();
  return () => viewer.close();
});
