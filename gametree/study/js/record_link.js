// Has the kernel read the progress file again, whenever a card in sight may be out of date.
import { component } from "../../widgets/js/component.js";

const CHANNEL = "gametree-progress"; // it reaches every notebook and tab of this site

function render({ model, el }) {
  const closing = new AbortController();
  let inSight = false;
  let timer;
  const refresh = () => {
    clearTimeout(timer);
    if (inSight) timer = setTimeout(() => model.send("refresh"), 200);
  };
  const sight = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    refresh();
  });
  const channel = new BroadcastChannel(CHANNEL);
  el.classList.add("gt-overlay");
  sight.observe(el);
  channel.onmessage = refresh;
  // Nothing tells of a file that is deleted, so look whenever the learner comes back to the card.
  const { signal } = closing;
  const onArrival = ({ target, relatedTarget }) => {
    const card = el.closest(".gt-card");
    if (card?.contains(target) && !card.contains(relatedTarget)) model.send("refresh");
  };
  addEventListener("focus", refresh, { signal });
  for (const name of ["pointerover", "focusin"]) addEventListener(name, onArrival, { signal });
  return () => {
    clearTimeout(timer);
    sight.disconnect();
    channel.close();
    closing.abort();
  };
}

export default component(render, (model) => {
  const channel = new BroadcastChannel(CHANNEL);
  model.on("msg:custom", () => channel.postMessage("changed"));
  return () => channel.close();
});
