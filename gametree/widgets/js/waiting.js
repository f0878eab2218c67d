// The sign that a card shows while the kernel is busy with what it was asked.
import { element } from "../../drawing/js/dom.js";

const PATIENCE = 400; // ms before a wait is shown
const TOO_LONG = 60000;

// The kernel answers in order, so a ping comes back once everything before it is done.
export class Waiting {
  constructor(ping) {
    this.ping = ping;
    this.sign = element("div", { class: "gt-working", role: "status" });
    this.timers = [];
  }

  asked() {
    this.more = this.timers.length > 0;
    if (this.more) return;
    const say = (text) => {
      this.sign.textContent = text;
      this.more = true; // a slider holds its last move back while the kernel is busy
    };
    this.timers = [
      setTimeout(say, PATIENCE, "Working…"),
      setTimeout(say, TOO_LONG, "Still waiting. If the kernel has stopped, run this cell again."),
    ];
    this.ping();
  }

  answered() {
    this.timers.splice(0).forEach((timer) => clearTimeout(timer));
    if (this.more) this.asked();
    else this.sign.textContent = "";
  }
}
