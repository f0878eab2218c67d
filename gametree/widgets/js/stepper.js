import { Stepper } from "../../drawing/js/stepper.js";
import { component } from "./component.js";

const PLACE = ["step", "predict", "asking", "answers"];

export default component(({ model, el }) => {
  // The kernel is told where the stepper comes to rest, but is never waited for.
  let busy = false;
  let json, resting;
  const quietly = (work) => {
    if (busy) return;
    busy = true;
    work();
    busy = false;
  };
  const tell = (place) =>
    quietly(() => {
      model.set(place);
      model.save_changes();
    });
  const stepper = new Stepper(el, (place) => {
    clearTimeout(resting);
    if (busy) return;
    if (place.predict) tell(place); // at once, so that no reload can lose an answer
    else resting = setTimeout(tell, 100, place);
  });
  const sync = () =>
    quietly(() => {
      const place = Object.fromEntries(PLACE.map((name) => [name, model.get(name)]));
      const latest = model.get("data").json;
      if (latest === json) stepper.restore(place);
      else stepper.load(JSON.parse((json = latest)), place);
    });
  model.on("change", sync);
  sync();
  return () => stepper.close();
});
