// One place in a page that the stage fills. It outlives the host's own elements around it.

import { element } from "./dom.js";
import { Column } from "./parts.js";

const SMALLEST = 0.4; // of the usual size of type

export class Slot {
  root = new Column(this);
  local = []; // the sliders that need not ask Python
  scale = 1;
  styling = 0; // counts the changes of theme and of type

  constructor(stage, name) {
    Object.assign(this, { stage, name });
    const solo = name === "enlarged" || stage.host.bare;
    this.node = element("div", { className: `live-slot${solo ? " solo" : ""}`, tabIndex: -1 });
    this.node.dataset.slot = name;
    this.node.addEventListener("focusin", ({ target }) => (this.focused = target));
    addEventListener("pointerdown", () => (this.focused = null), true);
    addEventListener(
      "focusin",
      ({ target }) => this.node.contains(target) || (this.focused = null),
    );
    addEventListener("resize", () => this.refit({ afresh: true }));
    new ResizeObserver(() => this.refit()).observe(this.node);
  }

  mount(parent) {
    if (this.node.parentNode === parent) return;
    parent.append(this.node);
    if (document.activeElement === document.body) this.focused?.focus({ preventScroll: true });
    this.refit({ afresh: true });
  }

  send(event, topic) {
    this.stage.send(event, { topic, slot: this.name });
  }

  update(spec, local, rearranged) {
    this.local = local;
    this.node.style.height = "";
    if (!spec) return this.clear();
    if (!this.root.node.parentNode) this.node.append(this.root.node);
    this.root.update({ type: "Column", style: "live-root", parts: [spec] });
    this.node.classList.toggle("filled", spec.fills);
    this.refit({ afresh: rearranged });
  }

  // Under an enlarged panel it keeps its room, so that the page is as it was on the way back.
  clear({ keepRoom = false } = {}) {
    if (!this.root.parts.length) return;
    this.node.style.height = keepRoom ? `${this.node.offsetHeight}px` : "";
    this.root.dispose();
    this.root.node.remove();
    this.node.classList.remove("filled");
  }

  draw() {
    this.root.draw();
  }

  // Between arrangements, type only shrinks and words only gain room, so nothing jumps in a drag.
  refit({ afresh = false } = {}) {
    this.afresh ||= afresh;
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.node.isConnected && this.root.parts.length) this.#fit();
    });
  }

  #fit() {
    const { node } = this;
    const words = [...node.querySelectorAll(".live-panel:not(.fills)")];
    const wide = [...node.querySelectorAll(".live-text:is(.formula, .errors), .table")];
    if (this.afresh) {
      this.#shrink(1);
      for (const each of wide) each.style.fontSize = "";
      for (const each of words) each.style.minHeight = "";
      this.afresh = false;
    }
    const bounded = getComputedStyle(node).overflowY === "hidden";
    const tooTall = () => bounded && node.scrollHeight > node.clientHeight + 1;
    if (tooTall()) for (const each of words) each.style.minHeight = "";
    while (tooTall() && this.scale > SMALLEST) this.#shrink(this.scale * 0.95);
    for (const each of wide) {
      // Where the page scrolls, so may what would be too small to read.
      const [least, size] = [bounded ? 5 : 11.5, parseFloat(getComputedStyle(each).fontSize)];
      const share = each.clientWidth / each.scrollWidth;
      if (share < 0.998 && size > least)
        each.style.fontSize = `${Math.max(least, size * share * 0.97)}px`;
    }
    const heights = words.map((each) => each.offsetHeight);
    if (this.name === "main")
      words.forEach((each, i) => (each.style.minHeight = `${heights[i]}px`));
    // Safari never fires `loadingdone`.
    if (document.fonts.status === "loading")
      document.fonts.ready.then(() => this.refit({ afresh: true }));
    const type = getComputedStyle(node).fontSize;
    if (type === this.type) return;
    this.type = type;
    this.styling++;
    this.draw();
  }

  #shrink(scale) {
    this.node.style.setProperty("--fit", (this.scale = scale));
  }
}
