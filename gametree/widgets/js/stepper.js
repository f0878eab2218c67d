import { Stepper } from "../../drawing/js/stepper.js";
import { element } from "../../drawing/js/dom.js";
import { component } from "./component.js";
import { isInUse } from "./keyboard.js";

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
  const news = element("div", { class: "gt-message gt-bad", role: "status" });
  const tellNews = () => {
    news.textContent = model.get("news");
    news.hidden = !news.textContent;
  };
  // One that appears in the card that is being used has been asked for.
  const arrival = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.height) return;
    arrival.disconnect();
    if (!isInUse(el)) return;
    stepper.root.focus({ preventScroll: true });
    stepper.root.scrollIntoView({ block: "nearest" });
  });
  stepper.root.append(news);
  arrival.observe(stepper.root);
  model.on("change", sync);
  model.on("change:news", tellNews);
  sync();
  tellNews();
  return () => stepper.close();
});
