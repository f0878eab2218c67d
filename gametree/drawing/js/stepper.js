// Steps through a film that Python has worked out. It knows no algorithm.
import { button, claim, element, toggleFullScreen } from "./dom.js";
import { Motion } from "./motion.js";
import { Sidebar } from "./sidebar.js";
import { Typing } from "./typing.js";
import { Viewer } from "./viewer.js";

const KEYS = "Keys: ← → step, Home, End, Space play, C next cut, P predict, F full screen; to answer, type an option and press Enter";
const PHONE = "(max-width: 640px), (max-height: 440px)"; // as in gametree.css

// A place is { step, predict, asking, answers }: all that a reload or another view needs.
export class Stepper {
  constructor(parent, onChange = () => {}) {
    this.onChange = onChange;
    this.viewer = new Viewer();
    this.motion = new Motion(this.viewer);
    this.sidebar = new Sidebar();
    this.typing = new Typing((index) => this.answer(index));
    this.title = element("strong");
    this.status = element("span", { class: "gt-status" });
    this.score = element("strong", { class: "gt-score" });
    this.sentence = element("div", { class: "gt-sentence", "aria-live": "polite" });
    this.counter = element("span", { class: "gt-counter" });
    this.slider = element("input", { type: "range", min: 0, "aria-label": "Step" });
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    const speeds = [0.5, 1, 2, 4, 8].map((speed) => new Option(`${speed}×`, speed, false, speed === 1));
    this.speed = element("select", { "aria-label": "Speed", title: "Speed" }, ...speeds);
    this.buttons = {
      first: button("First", "First step", () => this.seek(0)),
      back: button("‹ Back", "Back", () => this.seek(this.at - 1)),
      next: button("Next ›", "Next step", () => this.seek(this.at + 1)),
      last: button("Last", "Last step", () => this.seek(Infinity)),
      cut: button("Next cut", "Next cut", () => this.seek(this.nextCut())),
      play: button("Play", "Play", () => this.play(!this.timer)),
      predict: button("Predict", "Predict mode", () => this.setPredict(!this.predict)),
      again: button("Try again", "Try again", () => this.tryAgain()),
      code: button("Code", "Show the code", () => this.showCode(!this.code)),
      full: button("Full screen", "Full screen", () => this.fullScreen()),
    };
    const { first, back, next, last, cut, play, predict, again, code, full } = this.buttons;
    full.hidden = !document.fullscreenEnabled;
    next.classList.add("gt-primary");
    const controls = [first, back, next, last, cut, play, this.speed, this.slider, this.counter];
    this.root = element(
      "div",
      { class: "gametree-stepper", tabindex: 0, role: "group", onkeydown: (event) => this.key(event) },
      element("div", { class: "gt-head" }, this.title, this.status, this.score, again, predict, code, full),
      element("div", { class: "gt-body" }, this.viewer.root, this.sidebar.root),
      this.sentence,
      element("div", { class: "gt-controls", title: KEYS }, ...controls),
    );
    parent.append(claim(this.root));
  }

  load(film, place) {
    this.play(false);
    this.film = film;
    // Only a tree is followed. On a phone, a piece of anything else would show too little.
    const [followed, unfollowed] = matchMedia(PHONE).matches ? [0.5, 0] : [0.56, 0.3];
    this.viewer.legible = film.scene.branches.length ? followed : unfollowed;
    this.viewer.load(film.scene);
    this.sidebar.load(film);
    this.root.style.setProperty("--gt-natural", `${film.scene.height}px`);
    this.root.setAttribute("aria-label", `${film.title}. ${KEYS}`);
    this.title.textContent = film.title;
    this.slider.max = film.steps.length - 1;
    this.buttons.code.hidden = !film.listing.length;
    this.buttons.predict.hidden = !film.steps.some((each) => each.ask);
    this.buttons.cut.hidden = !film.steps.some((each) => each.kind === "cut");
    // For going back, note what each change replaces.
    const drawn = new Map(film.scene.parts.map(([key, , , drawing]) => [key, drawing]));
    const change = ([key, elements]) => ({
      key,
      before: drawn.get(key),
      after: elements.map((index) => film.elements[index]).join(""),
    });
    this.frames = film.steps.map((step) => {
      const frame = { changes: step.changes.map(change), whileAsking: step.whileAsking.map(change) };
      for (const { key, after } of frame.changes) drawn.set(key, after);
      return frame;
    });
    this.at = 0;
    this.forQuestion = []; // the changes that are shown only until it is answered
    this.showCode(Boolean(this.code) && film.listing.length > 0); // it takes room from the picture, so it starts shut
    this.restore(place);
  }

  restore({ step = 0, predict, asking, answers = {} }) {
    const { steps } = this.film;
    const target = Math.max(0, Math.min(step, steps.length - 1));
    this.answers = new Map(Object.entries(answers).map(([index, given]) => [Number(index), given]));
    this.predict = Boolean(predict) && !this.buttons.predict.hidden;
    this.asking = Boolean(this.predict && asking && steps[target + 1]?.ask && !this.answers.has(target + 1));
    this.go(target);
  }

  // In predict mode, stops short of the first question that has no answer yet.
  seek(wanted, playing = false) {
    if (!playing) this.play(false);
    const { steps } = this.film;
    let target = Math.max(0, Math.min(wanted, steps.length - 1));
    const open = steps.findIndex(
      (step, index) => index > this.at && index <= target && step.ask && !this.answers.has(index),
    );
    this.asking = this.predict && open > 0;
    if (this.asking) target = open - 1;
    this.go(target);
  }

  go(target) {
    const step = this.film.steps[target];
    const last = this.film.steps.length - 1;
    const moves = target === this.at + 1 && this.motion.wanted;
    const fading = moves ? this.motion.copies(step.pruned) : [];
    const about = this.asking ? this.film.steps[target + 1].ask.about : null;
    this.motion.stop();
    this.viewer.change(this.windTo(target), about ?? step.node);
    this.motion.fade(fading);
    if (moves) this.motion.travel(step.journeys);
    this.sidebar.show(step.line, (this.predict && step.blindPanel) || step.panel);
    this.root.dataset.step = this.slider.value = this.at;
    this.counter.textContent = `${this.at} / ${last}`;
    this.counter.style.minWidth = `${2 * String(last).length + 3}ch`;
    this.status.textContent = this.status.title = step.status;
    const right = [...this.answers].filter(([index, given]) => given === this.film.steps[index].ask.answer);
    this.score.textContent = this.predict ? `Score: ${right.length} of ${this.answers.size}` : "";
    this.buttons.predict.setAttribute("aria-pressed", this.predict);
    this.buttons.again.hidden = !(this.predict && this.answers.size);
    // Whether a cut is still to come is part of the answer in predict mode.
    const idle = { first: !this.at, back: !this.at, next: this.at === last, last: this.at === last };
    idle.cut = this.predict || this.nextCut() === this.at;
    for (const [name, off] of Object.entries(idle)) this.buttons[name].setAttribute("aria-disabled", off);
    this.say(step);
    const { predict, asking } = this;
    this.onChange({ step: this.at, predict, asking, answers: Object.fromEntries(this.answers) });
  }

  // Returns the drawings that differ there.
  windTo(target) {
    const drawings = new Map();
    const make = (changes) => changes.forEach(({ key, after }) => drawings.set(key, after));
    const undo = (changes) => changes.forEach(({ key, before }) => drawings.set(key, before));
    undo(this.forQuestion);
    while (this.at < target) make(this.frames[++this.at].changes);
    while (this.at > target) undo(this.frames[this.at--].changes);
    this.forQuestion = this.asking ? this.frames[target + 1].whileAsking : [];
    make(this.forQuestion);
    return drawings;
  }

  say(step) {
    if (this.sentence.contains(document.activeElement)) this.root.focus({ preventScroll: true });
    const { prompt, options = [] } = this.asking ? this.film.steps[this.at + 1].ask : {};
    this.typing.offer(options);
    if (this.asking) {
      const choices = options.map((option, index) => button(option, option, () => this.answer(index)));
      this.sentence.replaceChildren(element("strong", {}, prompt), element("div", { class: "gt-options" }, ...choices, this.typing.root));
    } else if (this.predict && this.answers.has(this.at)) {
      const given = this.answers.get(this.at);
      const { answer, reason } = step.ask;
      const [mood, verdict] =
        given === answer ? ["gt-good", `✓ Right: ${answer}.`] : ["gt-bad", `✗ You said ${given}; the answer is ${answer}.`];
      this.sentence.replaceChildren(element("strong", { class: mood }, verdict), ` ${reason} ${step.sentence}`);
    } else this.sentence.textContent = step.sentence;
  }

  answer(index) {
    const option = this.asking ? this.film.steps[this.at + 1].ask.options[index] : undefined;
    if (option === undefined) return;
    this.answers.set(this.at + 1, option);
    this.root.focus({ preventScroll: true }); // or an Enter after a number would press Next
    this.seek(this.at + 1);
  }

  nextCut() {
    const found = this.film.steps.findIndex((step, index) => index > this.at && step.kind === "cut");
    return found < 0 || this.predict ? this.at : found;
  }

  // Turned on at the end, where every answer shows, it goes to the start, unless there is a score to show.
  setPredict(on) {
    if (this.buttons.predict.hidden) return;
    this.predict = on;
    this.seek(on && !this.answers.size && this.at === this.film.steps.length - 1 ? 0 : this.at);
  }

  tryAgain() {
    this.answers.clear();
    this.root.focus({ preventScroll: true });
    this.seek(0);
  }

  showCode(on) {
    this.buttons.code.setAttribute("aria-pressed", (this.code = on));
    this.sidebar.showCode(on);
  }

  play(on) {
    clearTimeout(this.timer);
    this.timer = null;
    const text = on ? "Pause" : "Play";
    this.buttons.play.textContent = this.buttons.play.title = this.buttons.play.ariaLabel = text;
    if (!on) return;
    const last = this.film.steps.length - 1;
    if (this.at === last) this.seek(0, true);
    this.timer = setTimeout(() => {
      this.seek(this.at + 1, true);
      this.play(!this.asking && this.at < last);
    }, 2000 / this.speed.value);
  }

  fullScreen() {
    toggleFullScreen(this.root);
    this.root.focus({ preventScroll: true });
  }

  key(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target === this.speed) return;
    if (!this.typing.hear(key) && !this.command(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  // Returns whether the key is one.
  command(event) {
    const { key, target } = event;
    if (key === " " && target.tagName === "BUTTON") return false;
    this.viewer.key(event);
    if (event.defaultPrevented) return true;
    // Presentation clickers send Page Up and Page Down.
    const name = {
      arrowright: "next", pagedown: "next", arrowleft: "back", pageup: "back",
      home: "first", end: "last", " ": "play", c: "cut", p: "predict", f: "full",
    }[key.toLowerCase()];
    this.buttons[name]?.click();
    return Boolean(name);
  }

  close() {
    this.play(false);
    this.viewer.close();
  }
}
