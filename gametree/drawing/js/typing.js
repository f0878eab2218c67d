// Answers a prediction from the keyboard, by typing an option out.
// Only where none is a number does a digit on its own pick by place.
import { element } from "./dom.js";

const PAUSE = 1000; // ms, after which a number that no other option goes on from is taken as finished

// As it would be typed: (−1, +∞) is -1,inf.
function plainly(text) {
  return text.replaceAll("−", "-").replaceAll("∞", "inf").replace(/[+() ]/g, "").toLowerCase();
}

export class Typing {
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    this.root = element("output", { class: "gt-typed" });
    this.offer([]);
  }

  offer(options) {
    this.options = options;
    this.numbers = options.some((option) => /^\(?[−+-]?[\d∞]/.test(option));
    this.show("");
  }

  // The option that has been typed in full, if there is just one.
  get meant() {
    const alike = this.options.filter((option) => plainly(option) === plainly(this.typed));
    return alike.length === 1 ? alike[0] : alike.find((option) => option === this.typed);
  }

  beginningWith(typed) {
    return this.options.filter((option) => plainly(option).startsWith(plainly(typed)));
  }

  show(typed) {
    this.typed = typed;
    const { length } = this.beginningWith(typed);
    const advice = this.meant ? " Press Enter." : length ? "" : " No option is that. Backspace takes it back.";
    this.root.textContent = typed && `${typed}…${advice}`;
    clearTimeout(this.pausing);
    if (typed && this.numbers && length === 1) this.pausing = setTimeout(() => this.give(), PAUSE);
  }

  // Whether an answer may start with this key. C, F and P are commands, unless an option does.
  begins(key) {
    if (/[cfp]/i.test(key)) return this.beginningWith(key).length > 0;
    return /\p{L}/u.test(key) || (this.numbers && /[\d.(+-]/.test(key));
  }

  // Returns whether the key was part of an answer.
  hear(key) {
    const { typed, options } = this;
    if (!options.length) return false;
    if (typed && key === "Backspace") this.show(typed.slice(0, -1));
    else if (typed && (key === "Enter" || (key === "ArrowRight" && this.meant))) this.give();
    else if (key.length === 1 && (typed || this.begins(key))) this.show(typed + key);
    else if (/^[1-9]$/.test(key)) this.onAnswer(key - 1);
    else return false;
    return true;
  }

  give() {
    if (this.meant) this.onAnswer(this.options.indexOf(this.meant));
  }
}
