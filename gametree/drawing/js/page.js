// The exported page: one stepper, which a reload leaves as it was.
import { Stepper } from "./stepper.js";

const run = document.getElementById("run");
const { film, predict } = JSON.parse(run.textContent);
const key = `gametree-${run.dataset.digest}`;

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // a sandboxed frame has none
  }
}

const stepper = new Stepper(document.querySelector("main"), (place) =>
  withStorage((storage) => storage.setItem(key, JSON.stringify(place))),
);
stepper.load(film, withStorage((storage) => JSON.parse(storage.getItem(key))) ?? { predict });
stepper.root.focus();
