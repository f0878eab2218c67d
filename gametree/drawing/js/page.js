// The exported page: one stepper, which a reload leaves as it was.
import { keepPlace, placeKept } from "./place.js";
import { Stepper } from "./stepper.js";

const run = document.getElementById("run");
const { film, predict } = JSON.parse(run.textContent);
const stepper = new Stepper(document.querySelector("main"), (place) => keepPlace(run.dataset.digest, place));
stepper.load(film, placeKept(run.dataset.digest) ?? { predict });
stepper.root.focus();
