// Rows, columns, panels and text, and the class that draws each kind of part.

import { Chart } from "./chart.js";
import { Button, Entry, Menu, Pills, Reset, Segments, Switch, Tabs, TextBox } from "./controls.js";
import { Diagram } from "./diagram.js";
import { element } from "./dom.js";
import { Pad } from "./pad.js";
import { Player, Slider } from "./sliders.js";
import { Swap } from "./swap.js";
import { Value } from "./values.js";

export class Column {
  node = element("div");
  parts = [];

  constructor(slot, panel) {
    Object.assign(this, { slot, panel });
  }

  update(spec) {
    const className = `live-${spec.type.toLowerCase()} ${spec.style}`;
    if (className !== this.className) this.node.className = this.className = className;
    this.hold(spec.parts);
  }

  // A part stays mounted for as long as one of its kind and name is wanted here.
  hold(specs) {
    const spare = [...this.parts];
    this.parts = specs.map((spec) => {
      const identity = `${spec.type} ${spec.name ?? spec.label ?? ""}`;
      const found = spare.findIndex((part) => part.identity === identity);
      if (found >= 0) return spare.splice(found, 1)[0];
      return Object.assign(new KINDS[spec.type](this.slot, this.panel), { identity });
    });
    // The keyboard keeps its place in the page, even if its control has gone.
    if (spare.some(({ node }) => node.contains(document.activeElement)))
      this.slot.node.focus({ preventScroll: true });
    spare.forEach(remove);
    this.parts.forEach((part, i) => {
      if (this.node.children[i] !== part.node)
        this.node.insertBefore(part.node, this.node.children[i]);
      part.update(specs[i]);
      if (part.grow !== specs[i].grow)
        part.node.style.setProperty("--grow", (part.grow = specs[i].grow));
      part.node.classList.toggle("fills", specs[i].fills);
    });
  }

  draw() {
    this.parts.forEach((part) => part.draw?.());
  }

  dispose() {
    this.parts.splice(0).forEach(remove);
  }
}

class Panel extends Column {
  node = element("div", { className: "live-panel" });
  button = element("button", { type: "button", className: "live-enlarge" });

  update({ name, title, inside, enlarges }) {
    if (!this.panel) {
      this.panel = this.node.dataset.panel = name;
      this.button.onclick = () => this.slot.stage.enlarge(name);
      this.button.title = this.button.ariaLabel = `Enlarge: ${title}`;
    }
    this.hold(inside ? [inside] : []);
    this.node.classList.toggle("wordy", enlarges && !inside?.fills);
    if (!enlarges) this.button.remove();
    else if (!this.button.parentNode) this.node.append(this.button);
  }
}

class Popover extends Column {
  inner = element("div", { className: "live-popover-body", hidden: true });
  button = element("button", { type: "button", ariaExpanded: "false" });
  node = element("div", { className: "live-popover" }, this.button, this.inner);
  stop = new AbortController();

  constructor(slot) {
    super(slot);
    this.body = Object.assign(new Column(slot), { node: this.inner });
    this.button.onclick = () => this.#show(this.inner.hidden);
    this.node.onkeydown = ({ key, target }) => {
      if (key !== "Escape" || this.inner.hidden || target.matches("option")) return;
      this.#show(false);
      this.button.focus();
    };
    const away = ({ target }) => this.node.contains(target) || this.#show(false);
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, away, { capture: true, signal: this.stop.signal });
  }

  update({ label, inside, closes }) {
    this.inner.onclick = ({ target }) => {
      if (!closes || !target.matches("button")) return;
      this.#show(false);
      this.button.focus();
    };
    this.button.textContent = label;
    this.body.hold([inside]);
    if (!this.inner.hidden) this.#keepInView();
  }

  draw() {
    this.body.draw();
  }

  dispose() {
    this.stop.abort();
    this.body.dispose();
  }

  #show(open) {
    this.inner.hidden = !open;
    this.button.ariaExpanded = String(open);
    if (open) this.#keepInView();
  }

  #keepInView() {
    const { left, bottom } = this.button.getBoundingClientRect();
    this.inner.style.left = `${Math.min(0, innerWidth - 8 - left - this.inner.offsetWidth)}px`;
    this.inner.style.maxHeight = `${innerHeight - bottom - 16}px`;
  }
}

class Text {
  node = element("div");
  swap = new Swap();

  constructor(slot) {
    this.slot = slot;
  }

  update(spec) {
    if (spec === this.spec) return;
    if (spec.style !== this.spec?.style) this.node.className = `live-text ${spec.style}`;
    [this.spec, this.html] = [spec, new Value(spec.html)];
  }

  draw() {
    const html = this.html.now(); // Python has escaped it
    if (html === this.shown) return;
    const show = () => {
      this.node.innerHTML = html;
      this.slot.refit();
    };
    this.swap.to((this.shown = html), show, { atOnce: this.slot.afresh });
  }
}

class Scroll {
  node = element("span", { hidden: true });

  constructor(slot) {
    this.stage = slot.stage;
  }

  update({ to }) {
    const there = () => this.stage.slot(to).node.scrollIntoView({ block: "end" });
    this.timer ??= setTimeout(there, 500); // the rest of the page must arrive first
  }

  dispose() {
    clearTimeout(this.timer);
  }
}

const KINDS = {
  ...{ Column, Row: Column, Panel, Popover, Text, Scroll, Chart, Diagram, Pad, Slider, Player },
  ...{ Button, Entry, Reset, Menu, Segments, Pills, Tabs, Switch, TextBox },
};

function remove(part) {
  part.dispose?.();
  part.node.remove();
}
