import { Stepper } from "../../drawing/js/stepper.js";
import { component } from "./component.js";

const PLACE = ["step", "predict", "asking", "answers"];

export default component(({ model, el }) => {
  // The kernel is told where the stepper is, but is never waited for.
  let busy = false;
  let json;
  const quietly = (work) => {
    if (busy) return;
    busy = true;
    work();
    busy = false;
  };
  const stepper = new Stepper(el, (place) =>
    quietly(() => {
      model.set(place);
      model.save_changes();
    }),
  );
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
