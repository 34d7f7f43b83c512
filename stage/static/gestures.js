// Reports each press on a picture as a growing trail, from a mouse, a finger or the keyboard.

import { element, uniqueId } from "./dom.js";

const LONGEST = 5000; // points, as in stage/events.py
const HOLD_MS = 350; // a finger that rests this long, or sets off sideways, is not scrolling
const SLIP = 8; // pixels
const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  stop = new AbortController();
  aim = element("i", { className: "live-aim" });
  aimed = [0.5, 0.5]; // as shares of the picture

  // `part.locate(x, y)` gives a press its frame of reference, or null to ignore it: `convert`, from
  // the screen to the part's own units, and a `pixel` in those.
  constructor(part) {
    this.part = part;
    part.node.append(this.aim);
    const on = (target, type, listener) =>
      target.addEventListener(type, listener, {
        capture: true,
        passive: false,
        signal: this.stop.signal,
      });
    on(window, "pointerdown", (event) => this.#press(event));
    on(
      window,
      "pointermove",
      (event) => this.#mine(event) && this.#move(event.clientX, event.clientY),
    );
    on(
      window,
      "pointerup",
      (event) => this.#mine(event) && this.#end(event.clientX, event.clientY),
    );
    on(window, "pointercancel", (event) => this.#mine(event) && this.#cancel());
    for (const type of ["touchmove", "contextmenu"])
      on(
        part.node,
        type,
        (event) => this.active?.claimed && event.cancelable && event.preventDefault(),
      );
    on(part.node, "keydown", (event) => this.#key(event));
    on(part.node, "keyup", ({ key }) => key === "Shift" && this.#lift());
    on(part.node, "focus", () => this.#aim());
    on(part.node, "blur", () => this.#lift());
  }

  dispose() {
    this.stop.abort();
    if (this.active) this.#cancel();
  }

  #mine({ pointerId }) {
    return pointerId === this.active?.pointer;
  }

  #press({ target, isPrimary, button, pointerId, pointerType, clientX, clientY }) {
    const { node } = this.part;
    const surface = node.closest("[data-surface]") ?? node; // a host may lay its own canvas on top
    if (!isPrimary || button !== 0 || !surface.contains(target) || target.closest("button")) return;
    const scrolls =
      pointerType === "touch" && getComputedStyle(this.part.field ?? node).touchAction !== "none";
    if (!this.#begin(pointerId, clientX, clientY, !scrolls) || !scrolls) return;
    const pressed = this.active;
    setTimeout(() => this.active === pressed && (pressed.claimed = true), HOLD_MS);
  }

  #begin(pointer, x, y, claimed) {
    const frame = this.part.locate(x, y);
    if (!frame) return false;
    this.active = { id: uniqueId(), pointer, from: [x, y], trail: [], claimed, ...frame };
    this.#move(x, y);
    return true;
  }

  #move(x, y, done = false) {
    const { trail, convert, from } = this.active;
    const point = convert(x, y);
    if (String(point) !== String(trail.at(-1))) trail[Math.min(trail.length, LONGEST - 1)] = point;
    else if (!done) return;
    const [across, down] = [Math.abs(x - from[0]), Math.abs(y - from[1])];
    this.active.claimed ||= across > Math.max(SLIP, 1.5 * down) || (done && down <= SLIP);
    if (this.active.claimed) this.#report(done);
  }

  #end(x, y) {
    this.#move(x, y, true);
    this.active = null;
  }

  // The browser has taken the finger to scroll with. Ink that was laid down stays.
  #cancel() {
    if (this.active.reported && this.part.inked) this.#report(true);
    else if (this.active.reported) this.part.slot.send(null, this.active.id);
    this.active = null;
  }

  #report(done) {
    const { id, trail, pixel } = this.active;
    this.active.reported = true;
    this.part.slot.send({ gesture: id, panel: this.part.panel, trail, pixel, done }, id);
    this.part.inked?.(id, trail, done);
  }

  // Arrows move a pointer, and with Shift they drag it. Enter taps.
  #key(event) {
    const { key, shiftKey } = event;
    if (!(key in MOVES || key === "Enter") || !this.part.node.matches(".listens")) return;
    event.preventDefault();
    if (!this.active && (shiftKey || key === "Enter")) this.#begin("keys", ...this.#spot(), true);
    if (key === "Enter") return this.#lift();
    this.aimed = this.aimed.map((at, i) => Math.max(0, Math.min(at + 0.025 * MOVES[key][i], 1)));
    this.#aim();
    if (this.active?.pointer === "keys") this.#move(...this.#spot());
  }

  #lift() {
    if (this.active?.pointer === "keys") this.#end(...this.#spot());
  }

  #aim() {
    const [[x, y], { left, top }] = [this.#spot(), this.part.node.getBoundingClientRect()];
    Object.assign(this.aim.style, { left: `${x - left}px`, top: `${y - top}px` });
  }

  #spot() {
    const { left, top, width, height } = (
      this.part.field ?? this.part.node
    ).getBoundingClientRect();
    return [left + width * this.aimed[0], top + height * this.aimed[1]];
  }
}
