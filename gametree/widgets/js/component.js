// What every widget's script exports.
import "./keyboard.js";

// If a script takes over 2 s to load, anywidget 0.11 drops all that the kernel ever says to it.
// So try it with a message that means nothing. If that fails, listen as other widgets do, and catch up.
function keepListening(model) {
  const whole = model.set({}); // which hands back the model that anywidget has wrapped
  Promise.resolve(whole?._handle_comm_msg?.({ content: { data: {} } })).catch(() => {
    const ordinary = Object.getPrototypeOf(whole.constructor.prototype);
    whole.comm?.on_msg(ordinary._handle_comm_msg.bind(whole));
    whole.comm?.send({ method: "request_state" }, {});
  });
}

// `render` is called for each view, and `initialize` once for them all.
export function component(render, initialize = () => {}) {
  return {
    render,
    initialize({ model }) {
      keepListening(model);
      return initialize(model);
    },
  };
}
