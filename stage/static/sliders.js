// Sliders, and the player, which is a slider that advances itself.

import { Control } from "./controls.js";
import { element, uniqueId } from "./dom.js";
import { Value, moved, sliders } from "./values.js";

export class Slider extends Control {
  position = 0;
  held = false;
  input = element("input", { type: "range", min: 0, step: 1, id: uniqueId() });
  label = element("label", { htmlFor: this.input.id });
  readout = element("span", { className: "live-readout" });
  node = element("div", { className: "live-slider" }, this.label, this.readout, this.input);

  constructor(slot) {
    super(slot);
    this.input.onpointerdown = () => this.grab();
    this.input.onpointerup = () => (this.held = false);
    this.input.onpointercancel = () => {
      // The finger was scrolling the page.
      this.held = false;
      this.moveTo(this.grabbed);
    };
    this.input.oninput = () => {
      this.moveTo(this.input.valueAsNumber);
      if (!slot.local.includes(this.spec.name)) this.report(false);
    };
    this.input.onchange = () => this.report(true);
    // A drag that ends where it began fires no change, but Python may have heard of its middle.
    this.input.onlostpointercapture = () => this.unfinished && this.report(true);
  }

  get away() {
    return this.position !== this.spec.position;
  }

  get last() {
    return this.stops.values.length - 1;
  }

  grab() {
    this.held = true;
    this.grabbed = this.position;
  }

  update(spec) {
    sliders.set(spec.name, this);
    this.stops = spec.stops;
    if (spec !== this.spec) {
      this.describe(spec);
      this.node.style.setProperty("--accent", spec.color || null);
      this.input.max = this.last;
    }
    if (!this.held && this.slot.stage.channel.idle) this.adopt(spec.position);
    this.position = Math.min(this.position, this.last);
  }

  adopt(position) {
    this.position = position;
  }

  moveTo(position) {
    sliders.set(this.spec.name, this); // a tab may hold a second slider for the same setting
    this.position = Math.max(0, Math.min(position, this.last));
    moved.dispatchEvent(new Event("move"));
  }

  report(done) {
    this.unfinished = !done;
    this.set(this.stops.values[this.position], done);
  }

  draw() {
    const text = this.stops.texts[this.position];
    if (this.input.valueAsNumber !== this.position) this.input.value = this.position;
    if (this.readout.textContent !== text)
      this.readout.textContent = this.input.ariaValueText = text;
  }
}

export class Player extends Slider {
  playing = false;
  toggle = this.#button("Play", () => (this.playing ? this.pause() : this.play(true)));

  constructor(slot) {
    super(slot);
    this.node.className = "live-player";
    this.toggle.className = "live-toggle";
    const back = this.#button("‹", () => this.step(-1), "One back");
    const forward = this.#button("›", () => this.step(1), "One forward");
    [back.className, forward.className] = ["live-back", "live-forward"];
    this.node.prepend(this.toggle, back, forward);
    this.label.remove();
    this.input.addEventListener("input", () => this.#stop());
  }

  update(spec) {
    const take = `${this.slot.stage.arrivals} ${spec.take}`;
    if (take !== this.take) [this.take, this.told] = [take, undefined];
    super.update(spec);
    this.node.hidden = spec.hidden;
    this.input.ariaLabel = spec.label;
    this.rate = new Value(spec.rate);
  }

  // Python hears nothing during playback, so its position counts only when it changes.
  adopt(position) {
    if (position === this.told && (position === null || this.playing)) return;
    this.told = position;
    this.#stop();
    if (position !== null) this.position = position;
    else if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.position = this.last;
    else {
      this.position = 0;
      this.play(false);
    }
  }

  grab() {
    super.grab();
    this.unfinished = this.playing;
    this.#stop();
  }

  report(done) {
    this.told = this.position;
    super.report(done);
  }

  play(asked) {
    let clock = null;
    let exact = this.position < this.last ? this.position : 0;
    const tick = (now) => {
      // A hidden tab gets no frames; it resumes where it was.
      exact += (Math.min(now - (clock ?? now), 250) / 1000) * this.rate.now();
      clock = now;
      if (this.spec.loops) exact %= this.last + 1;
      if (Math.floor(exact) !== this.position) this.moveTo(Math.floor(exact));
      if (this.position < this.last || this.spec.loops) this.timer = requestAnimationFrame(tick);
      else if (asked) this.pause();
      else this.#stop();
    };
    this.timer = requestAnimationFrame(tick);
    this.#show(true);
  }

  pause() {
    this.#stop();
    this.report(true);
  }

  step(by) {
    this.moveTo(this.position + by);
    this.pause();
  }

  dispose() {
    if (this.playing) this.#stop();
  }

  #stop() {
    cancelAnimationFrame(this.timer);
    this.#show(false);
  }

  #show(playing) {
    this.playing = playing;
    this.toggle.textContent = playing ? "Pause" : "Play";
    document.body.classList.toggle("playing", playing);
  }

  #button(textContent, onclick, ariaLabel = null) {
    return element("button", { type: "button", textContent, onclick, ariaLabel });
  }
}
