// Answers a prediction from the keyboard. Where the options are numbers, typing means the number.
// Among any others, a digit picks by place.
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
    this.options = options.map(plainly);
    this.numbers = options.some((option) => /^[−+-]?\(?[−+-]?[\d∞]/.test(option));
    this.show("");
  }

  fitting(typed) {
    return this.options.filter((option) => option.startsWith(plainly(typed)));
  }

  show(typed) {
    clearTimeout(this.pausing);
    if (typed && this.fitting(typed).length === 1) this.pausing = setTimeout(() => this.give(), PAUSE);
    this.typed = typed;
    let advice = this.options.includes(plainly(typed)) ? " Press Enter." : "";
    if (!this.fitting(typed).length) advice = " No option is that. Backspace takes it back.";
    this.root.textContent = typed && `${typed}…${advice}`;
  }

  // Returns whether the key was part of an answer.
  hear(key) {
    if (!this.numbers) {
      if (!/^[1-9]$/.test(key)) return false;
      this.onAnswer(key - 1);
      return true;
    }
    const { typed } = this;
    if (typed && key === "Backspace") this.show(typed.slice(0, -1));
    else if (typed && (key === "Enter" || key === "ArrowRight")) this.give();
    else if (key.length === 1 && (typed || /[\d.(+-]/.test(key) || (key === "i" && this.fitting(key).length))) {
      this.show(typed + key);
    } else return false;
    return true;
  }

  give() {
    const index = this.options.indexOf(plainly(this.typed));
    if (index >= 0) this.onAnswer(index);
  }
}
