// The bridge to streamlit-drawable-canvas, which by itself says nothing until 200 ms after a stroke.

import { relayGestures } from "./channel.js";
import { element } from "./values.js";

// Its toolbar never shows on touch screens, and would undo strokes behind Python's back.
const RESTYLE = ".dc-toolbar { display: none !important } .dc-canvas { outline: none }";

export class Pad {
  node = element("span", { hidden: true });
  stop = new AbortController();

  constructor(view) {
    this.view = view;
  }

  update(spec) {
    if (!this.pad) this.#attach(spec.name);
    if (this.view.channel.idle)
      this.pad.style.setProperty("--cover", spec.cover ? `url(${spec.cover})` : "none");
  }

  draw() {}

  dispose() {
    this.stop.abort();
    this.observer.disconnect();
  }

  #attach(name) {
    this.pad = document.querySelector(`.st-key-${name}`);
    const locate = (event) => {
      const canvas = event.composedPath()[0];
      if (!canvas.matches(".upper-canvas")) return null;
      this.pad.style.setProperty("--cover", "none");
      const box = canvas.getBoundingClientRect();
      const convert = (x, y) => [x - box.left, y - box.top].map((v) => Math.round(v * 10) / 10);
      return { convert, pixel: [1, 1] };
    };
    relayGestures(this.pad, name, this.view.channel, locate, this.stop.signal);

    const sheet = new CSSStyleSheet();
    sheet.replaceSync(RESTYLE);
    const restyle = () => {
      const root = this.pad.querySelector(".stBidiComponent div div")?.shadowRoot;
      if (root) root.adoptedStyleSheets = [sheet];
    };
    this.observer = new ResizeObserver(restyle);
    this.observer.observe(this.pad);
    this.pad.addEventListener("pointerover", restyle, { signal: this.stop.signal });
  }
}
