// Messages to Python. One is in flight at a time, and only the newest news waits behind it.

const PATIENCE_MS = 4000; // after this, a message is taken to be lost and is sent again
const prefix = Math.random().toString(36).slice(2);
let count = 0;

export const uniqueId = () => `${prefix}-${++count}`;

export class Channel {
  waiting = new Map();
  done = false;
  flight = null;

  constructor(known) {
    this.known = known;
  }

  get idle() {
    return !this.flight && !this.waiting.size;
  }

  // A later event with the same `topic` replaces this one. `done` marks the end of a drag.
  send(topic, event, done) {
    this.waiting.set(topic, event);
    this.done ||= done;
    this.#flush();
  }

  answered(id, trigger) {
    this.trigger = trigger;
    this.midDrag = this.flight !== null && !this.flight.done && this.flight.events.some(Boolean);
    if (this.flight?.id !== id) return;
    clearTimeout(this.timer);
    this.flight = null;
    this.#flush();
  }

  dispose() {
    clearTimeout(this.timer);
  }

  #flush() {
    if (this.flight || !this.waiting.size) return;
    const { waiting, done } = this;
    this.flight = { id: uniqueId(), events: [...waiting.values()], done, known: this.known() };
    this.waiting = new Map();
    this.done = false;
    this.#transmit();
  }

  #transmit() {
    this.trigger("message", this.flight);
    this.timer = setTimeout(() => this.#transmit(), PATIENCE_MS);
  }
}

// Reports each press on `node` as a growing trail. `locate` gives the press's frame of reference:
// `convert`, from the screen to the part's own units, and a `pixel` in those. Null ignores the press.
export function relayGestures(node, name, channel, locate, signal) {
  let active = null;
  const report = (event, done) => {
    if (event.pointerId !== active?.pointer) return;
    const { id, trail, convert, pixel } = active;
    const point = convert(event.clientX, event.clientY);
    const cancelled = event.type === "pointercancel"; // its coordinates mean nothing
    if (!cancelled && String(point) !== String(trail.at(-1))) trail.push(point);
    channel.send(id, { surface: name, gesture: id, trail, pixel, done }, done);
    if (done) active = null;
  };
  const press = (event) => {
    const frame = event.isPrimary && event.button === 0 && locate(event);
    if (!frame) return;
    active = { pointer: event.pointerId, id: uniqueId(), trail: [], ...frame };
    report(event, false);
  };
  const options = { capture: true, signal };
  node.addEventListener("pointerdown", press, options); // `click` misplaces touches
  window.addEventListener("pointermove", (event) => report(event, false), options);
  window.addEventListener("pointerup", (event) => report(event, true), options);
  window.addEventListener("pointercancel", (event) => report(event, true), options);
}
