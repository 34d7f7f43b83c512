// Draws the marks of stage/diagrams.py. Each keeps its element, so CSS can glide it to a new place.

import { element } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Swap } from "./swap.js";
import { Value } from "./values.js";

const TYPE = 3.2; // the usual size of words, in a board's units
const LARGEST = 1.5; // that size, at most, against the stage's own type

export class Diagram {
  board = element("div", { className: "live-board" });
  node = element("div", { className: "live-diagram", role: "group" }, this.board);
  marks = new Map();

  constructor(slot, panel) {
    Object.assign(this, { slot, panel });
    this.gestures = new Gestures(this);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = contentRect;
      this.draw({ resized: true });
    });
    this.observer.observe(this.node);
  }

  update(spec) {
    if (spec === this.spec) return;
    [this.spec, this.boards, this.node.ariaLabel] = [spec, new Value(spec.boards), spec.name];
  }

  draw({ resized = false } = {}) {
    const { width, height } = this.size ?? {};
    if (!width || !height || (!resized && this.drawn === this.boards.stamp)) return;
    this.drawn = this.boards.stamp;
    const type = parseFloat(getComputedStyle(this.node).fontSize);
    const fits = this.boards.now().map((board) => fitted(board, this.size, type));
    const { board, wide, high, words } = fits.reduce((a, b) => (b.merit > 1.05 * a.merit ? b : a));
    Object.assign(this.board.style, {
      width: `${wide}px`,
      height: `${high}px`,
      fontSize: `${words}px`,
    });
    this.board.classList.toggle("at-once", this.slot.stage.dragging || !this.marks.size);
    this.#place(board);
    this.handles = board.marks.filter((mark) => mark.across);
    this.node.classList.toggle("listens", this.handles.length > 0);
    this.node.tabIndex = this.handles.length ? 0 : -1;
  }

  locate(x, y) {
    for (const { key, across, up } of this.handles ?? []) {
      const box = this.marks.get(key).getBoundingClientRect();
      if (x < box.left || x > box.right || y < box.top || y > box.bottom) continue;
      const along = ([low, high], share) => low + (high - low) * Math.max(0, Math.min(share, 1));
      const convert = (x, y) => [
        along(across, (x - box.left) / box.width),
        along(up, (box.bottom - y) / box.height),
      ];
      return {
        convert,
        pixel: [(across[1] - across[0]) / box.width, (up[1] - up[0]) / box.height],
      };
    }
    return null;
  }

  // Where the keyboard's pointer moves.
  get field() {
    return this.handles?.length ? this.marks.get(this.handles[0].key) : this.node;
  }

  dispose() {
    this.gestures.dispose();
    this.observer.disconnect();
  }

  #place({ width, height, marks }) {
    const spare = new Map(this.marks);
    const arriving = this.marks.size ? "arriving" : "";
    marks.forEach(
      ({ key, style, box, html = "", picture, ink = "", size = 1, wait = 0 }, order) => {
        if (!spare.delete(key)) {
          const made = this.board.appendChild(element("div"));
          this.marks.set(key, Object.assign(made, { arriving }));
        }
        const node = this.marks.get(key);
        const [left, top, wide, high] = box.map(
          (at, i) => `${(100 * at) / (i % 2 ? height : width)}%`,
        );
        node.className = `${style} ${node.arriving}`;
        Object.assign(node.style, { left, top, width: wide, height: high, zIndex: order });
        Object.assign(node.style, { color: ink, fontSize: `${size}em` });
        node.style.setProperty("--wait", `${wait}s`);
        if (picture && picture !== node.picture) {
          const show = () => (node.style.backgroundImage = `url("${picture}")`);
          node.swap ??= new Swap();
          node.swap.to((node.picture = picture), show, { atOnce: this.slot.afresh });
        }
        if (html !== (node.html ?? "")) node.innerHTML = node.html = html; // Python has escaped it
      },
    );
    for (const [key, node] of spare) {
      node.remove();
      this.marks.delete(key);
    }
  }
}

// The best board fills most of its place, with words that are large enough to read.
function fitted(board, { width, height }, type) {
  const unit = Math.min(width / board.width, height / board.height);
  const wide = Math.min(width, unit * board.width * board.stretch);
  const high = Math.min(height, unit * board.height * board.stretch);
  const words = Math.min(TYPE * unit, LARGEST * type);
  return { board, wide, high, words, merit: wide * high * Math.min(1, words / type) ** 2 };
}
