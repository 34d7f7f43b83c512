// Parts that draw nothing themselves.

import { element } from "./values.js";

class Effect {
  node = element("span", { hidden: true });

  constructor(view) {
    this.view = view;
  }

  draw() {}

  dispose() {
    clearTimeout(this.timer);
  }
}

export class Refresh extends Effect {
  update({ page }) {
    this.dispose();
    this.timer = setTimeout(() => this.view.channel.send("refresh", null, page), page ? 0 : 250);
  }
}

export class Scroll extends Effect {
  update({ selector }) {
    const top = () => this.node.closest(".stMain").scrollTo(0, 0);
    const there = () => document.querySelector(selector)?.scrollIntoView({ block: "end" });
    this.timer ??= setTimeout(selector ? there : top, 500); // the rest of the page must arrive first
  }
}

export class Mode extends Effect {
  static ending; // the next page may want the same classes, and should not flicker

  update({ classes }) {
    clearTimeout(Mode.ending);
    Mode.owner = this;
    document.documentElement.className = classes.join(" ");
  }

  dispose() {
    if (Mode.owner === this)
      Mode.ending = setTimeout(() => (document.documentElement.className = ""), 300);
  }
}
