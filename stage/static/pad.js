// The pad shows the ink that Python holds, and any strokes that are still on their way there.

import { element } from "./dom.js";
import { Gestures } from "./gestures.js";

function shape(tag, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  return node;
}

export class Pad {
  board = shape("rect", { width: "100%", height: "100%", rx: "4%" });
  cover = shape("image", { width: "100%", height: "100%" });
  ink = shape("path");
  picture = shape("svg");
  node = element("div", { className: "live-pad listens", role: "img", tabIndex: 0 }, this.picture);
  unheard = new Map();

  constructor(slot, panel) {
    Object.assign(this, { slot, panel });
    this.node.ariaLabel = "The pad. Draw a digit here, or hold Shift and use the arrows.";
    this.picture.append(this.board, this.cover, this.ink);
    this.gestures = new Gestures(this);
  }

  update(spec) {
    this.spec = spec;
    const { idle } = this.slot.stage.channel;
    for (const [id, { done }] of this.unheard) if (done && idle) this.unheard.delete(id);
    this.picture.setAttribute("viewBox", `0 0 ${spec.size} ${spec.size}`);
    this.ink.setAttribute("stroke-width", spec.pen);
    this.#paint();
  }

  inked(id, trail, done) {
    this.unheard.set(id, { trail, done });
    this.#paint();
  }

  locate(x, y) {
    const box = this.board.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) return null;
    const unit = this.spec.size / box.width;
    const convert = (x, y) =>
      [x - box.left, y - box.top].map((v) => Math.round(10 * v * unit) / 10);
    return { convert, pixel: [unit, unit] };
  }

  dispose() {
    this.gestures.dispose();
  }

  #paint() {
    const strokes = new Map(this.spec.strokes);
    for (const [id, { trail }] of this.unheard) strokes.set(id, trail);
    const line = (points) => `M${points[0].join()}${points.map((p) => `L${p.join()}`).join("")}`;
    this.ink.setAttribute("d", Array.from(strokes.values(), line).join(""));
    const cover = this.unheard.size ? "" : this.spec.cover;
    this.cover.style.display = cover ? "" : "none";
    if (cover && cover !== this.cover.getAttribute("href")) this.cover.setAttribute("href", cover);
  }
}
