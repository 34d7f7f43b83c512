// Sliders, and the player, which is a slider that advances itself.

import { uniqueId } from "./channel.js";
import { Value, element, moved, sliders } from "./values.js";

export class Slider {
  position = 0;
  held = false;
  input = element("input", { type: "range", min: 0, step: 1, id: uniqueId() });
  label = element("label", { htmlFor: this.input.id });
  readout = element("span", { className: "live-readout" });
  node = element("div", { className: "live-slider" }, this.label, this.readout, this.input);

  constructor(view) {
    this.view = view;
    this.input.onpointerdown = () => this.grab();
    this.input.onpointerup = this.input.onpointercancel = () => (this.held = false);
    this.input.oninput = () => {
      this.moveTo(this.input.valueAsNumber);
      if (!view.framed.has(this.spec.name)) this.report(false);
    };
    this.input.onchange = () => this.report(true);
    // A drag that ends where it began fires no change, but Python may have heard of its middle.
    this.input.onlostpointercapture = () => this.unfinished && this.report(true);
  }

  get away() {
    return this.position !== this.view.positions[this.spec.name];
  }

  grab() {
    this.held = true;
  }

  update(spec) {
    this.spec = spec;
    sliders.set(spec.name, this);
    this.node.hidden = spec.hidden;
    this.label.textContent = spec.label;
    this.node.title = this.input.ariaDescription = spec.help;
    this.node.style.setProperty("--accent", spec.color || null);
    this.input.max = spec.values.length - 1;
    if (!this.held && this.view.channel.idle) this.adopt(this.view.positions[spec.name]);
    this.position = Math.min(this.position, spec.values.length - 1);
  }

  adopt(position) {
    this.position = position;
  }

  moveTo(position) {
    sliders.set(this.spec.name, this); // a tab may hold a second slider for the same setting
    this.position = Math.max(0, Math.min(position, this.spec.values.length - 1));
    moved.dispatchEvent(new Event("move"));
  }

  report(done) {
    const { name, values } = this.spec;
    this.unfinished = !done;
    this.view.channel.send(name, { slider: name, value: values[this.position] }, done);
  }

  draw() {
    const text = this.spec.texts[this.position];
    if (this.input.valueAsNumber !== this.position) this.input.value = this.position;
    if (this.readout.textContent !== text)
      this.readout.textContent = this.input.ariaValueText = text;
  }
}

export class Player extends Slider {
  playing = false;
  toggle = this.#button("Play", () => (this.playing ? this.pause() : this.play(true)));

  constructor(view) {
    super(view);
    this.node.className = "live-player";
    this.toggle.className = "live-toggle";
    const back = this.#button("‹", () => this.step(-1), "One back");
    const forward = this.#button("›", () => this.step(1), "One forward");
    [back.className, forward.className] = ["live-back", "live-forward"];
    this.node.prepend(this.toggle, back, forward);
    this.label.remove();
    this.input.addEventListener("input", () => this.#stop());
  }

  get last() {
    return this.spec.values.length - 1;
  }

  update(spec) {
    if (spec.take !== this.spec?.take) this.told = undefined;
    super.update(spec);
    this.input.ariaLabel = spec.label;
    this.rate = new Value(spec.rate, this.view);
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
      if (Math.floor(exact) !== this.position) this.moveTo(Math.floor(exact));
      if (this.position < this.last) this.timer = requestAnimationFrame(tick);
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
    this.#stop();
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
