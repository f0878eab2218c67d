// Keeps the form, the address and the stepper in step with each other.
import { keepPlace, placeKept } from "../../drawing/js/place.js";
import { Stepper } from "../../drawing/js/stepper.js";

const PAUSE = 300; // ms after a key, in case another follows
const [form, details, main, news] = ["form", "details", "main", "[role=status]"].map((s) => document.querySelector(s));
const python = new Worker("static/python/worker.js", { type: "module" });
let chosen; // the tree, and only those settings that someone has made
let shown; // the address that the stepper is for
let timer, isStarted;

// With no + for a space, since a tree may hold +inf.
const written = (settings) => String(new URLSearchParams(settings)).replaceAll("+", "%20");
const predicts = () => chosen.get("predict") === "1";
const asked = () => written([...chosen].filter(([name]) => name !== "predict"));

const stepper = new Stepper(main, (place) => {
  keepPlace(shown, place);
  if (place.predict !== predicts()) choose("predict", place.predict ? "1" : "");
});

function choose(name, value) {
  if (value || name === "tree") chosen.set(name, value);
  else chosen.delete(name);
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE);
}

function ask() {
  history.replaceState(null, "", `#${written(chosen)}`);
  if (asked() === shown) return;
  if (isStarted) say("Working…");
  shown = null;
  python.postMessage(asked());
}

function say(text, mood = "") {
  news.textContent = text;
  news.className = mood;
}

function show({ address, settings, reading, film, refusal }) {
  if (address !== asked()) return; // something has changed since
  const isFirst = !isStarted;
  [shown, isStarted] = [address, true];
  for (const field of settings ? form.querySelectorAll("[data-of-search]") : []) {
    field.closest("label").hidden = !(field.name in settings);
    if (field.localName === "select") field.value = settings[field.name] ?? "";
  }
  say(refusal ?? reading, refusal ? "gt-bad" : "");
  stepper.root.hidden = !film;
  if (!film) return void (stepper.play(false), (details.open = true));
  stepper.load(film, { ...placeKept(address), predict: predicts() });
  if (isFirst && !form.contains(document.activeElement)) stepper.root.focus({ preventScroll: true });
}

function openLink() {
  chosen = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  // A phone has room for the form or the stepper, and a link is for the stepper.
  details.open = !chosen.has("tree") || Math.min(innerWidth, innerHeight) > 640;
  form.reset();
  if (!chosen.has("tree")) chosen.set("tree", form.tree.value);
  for (const field of form.elements) field.value = chosen.get(field.name) ?? field.value;
  shown = null;
  ask();
}

stepper.root.hidden = true;
python.onmessage = ({ data }) => show(data);
python.onerror = () => say("Python could not be fetched. Check your connection, and reload the page.", "gt-bad");
form.oninput = ({ target }) => choose(target.name, target.value);
form.onsubmit = (event) => event.preventDefault();
document.querySelector("#copy").onclick = async ({ target }) => {
  ask();
  try {
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
    setTimeout(() => (target.textContent = "Copy link"), 2000);
  } catch {
    prompt("Copy this link:", location.href); // as over plain http, which has no clipboard
  }
};
addEventListener("hashchange", openLink);
openLink();
