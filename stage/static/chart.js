// A Plotly chart that stays mounted, fills its place, and redraws only the traces that changed.

import { element } from "./dom.js";
import { Gestures } from "./gestures.js";
import { Glide } from "./glide.js";
import { Sketch } from "./sketch.js";
import { Value } from "./values.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};
const REST_MS = 150; // how long things must be still before Plotly replaces a sketch

const builds = {};

// The small build draws all but 3-D. Once the whole library has been asked for, it serves everyone.
export function loadPlotly({ inSpace = false } = {}) {
  if (inSpace) builds.whole ??= loadPlotly().then(() => load("plotly-3d.js"));
  // A deep link to a page with charts has asked for the small one already: see classroom/files.py.
  const early = document.readyState !== "complete" && document.getElementById("plotly");
  return builds.whole ?? (builds.flat ??= Promise.resolve(window.Plotly ?? load("plotly.js", early)));
}

function load(name, script) {
  script ||= document.head.appendChild(element("script", { src: new URL(name, import.meta.url) }));
  return new Promise((resolve) => {
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => setTimeout(() => resolve(load(name)), 2000); // the line may come back
  });
}

export const cameraOf = (plot) => plot?._fullLayout?.scene?._scene?.getCamera();

export class Chart {
  plot = element("div");
  tip = element("img", { className: "live-tip", alt: "", hidden: true });
  node = element("div", { className: "live-chart", role: "img" }, this.plot, this.tip);
  style = getComputedStyle(this.node);
  sketch = new Sketch(this.plot);
  glide = new Glide(this);
  drawn = { traces: [] };
  data = []; // as Plotly last drew it

  constructor(slot, panel) {
    Object.assign(this, { slot, panel });
    this.gestures = new Gestures(this);
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.draw({ restyled: true });
    });
    this.observer.observe(this.node);
    this.#letThePageScroll();
  }

  update(spec) {
    const { dragging, glides } = this.slot.stage;
    if (spec === this.spec && (dragging || !this.holding)) return;
    this.glides = glides;
    const inSpace = Boolean(spec.layout.scene);
    if (!this.loading || (inSpace && !this.spec.layout.scene)) this.#load(inSpace);
    // Axes hold still until the drag ends.
    this.holding = dragging && Boolean(this.spec);
    if (!this.holding) this.axes = { xaxis: spec.layout.xaxis, yaxis: spec.layout.yaxis };
    if (spec.listens !== this.spec?.listens || spec.paints !== this.spec?.paints) {
      this.node.classList.toggle("listens", spec.listens);
      this.node.classList.toggle("paints", spec.paints);
      this.node.tabIndex = spec.listens ? 0 : -1;
    }
    this.spec = spec;
    this.node.ariaLabel = spec.name;
    this.traces = spec.data.map((trace, i) => new Value({ ...trace, uid: `t${i}` }));
    this.layout = new Value({ ...spec.layout, ...this.axes });
    const { images = [], ...layout } = this.layout.spec;
    this.pictures = new Value(images.map(({ source }) => source));
    // A sketch can move points and swap pictures. A change in anything else needs Plotly.
    this.looks = new Value([
      layout,
      images.map(({ source, ...rest }) => rest),
      spec.data.map(({ x, y, name, meta, ...rest }) => [rest, layout.showlegend && name]),
    ]);
  }

  draw({ restyled = false } = {}) {
    if (!this.size?.width || !this.size.height || this.disposed) return;
    if (restyled || this.styling !== this.slot.styling) this.#measure();
    if (!this.Plotly) return;
    const before = this.drawn;
    const frame = this.appearance + this.looks.stamp;
    this.drawn = {
      frame,
      pictures: this.pictures.stamp,
      traces: this.traces.map((trace) => trace.stamp),
    };
    const moved = this.traces.filter((_, i) => this.drawn.traces[i] !== before.traces[i]);
    const repainted = this.drawn.pictures !== before.pictures;
    if (frame === before.frame && !moved.length && !repainted) return void (this.glides = false);
    clearTimeout(this.timer);
    const sketched =
      !this.glides &&
      !this.glide.timer &&
      frame === before.frame &&
      moved.every((trace) => this.sketch.move(trace.now(this.look))) &&
      (!repainted || this.sketch.repaint(this.pictures.now()));
    if (sketched) this.timer = setTimeout(() => this.redraw(), REST_MS);
    else this.redraw();
  }

  redraw() {
    // Redrawing a 3-D scene would snatch the camera from the hand that is turning it.
    if (this.spec.layout.scene && this.node.matches(":active")) {
      this.timer = setTimeout(() => this.redraw(), REST_MS);
      return;
    }
    const first = !this.plot.data;
    this.sketch.clear();
    const data = this.traces.map((trace) => trace.now(this.look));
    const layout = { ...this.layout.now(this.look), ...this.size };
    // A scene is scaled to its height, so in a tall place it would lose its sides.
    const spare = layout.scene ? Math.max(0, layout.height - 0.85 * layout.width) : 0;
    if (spare) layout.margin = { ...layout.margin, t: spare / 2, b: spare / 2 };
    // Plotly notes the camera when the hand lifts, but on a slow machine it is then still turning.
    const camera = layout.scene && cameraOf(this.plot);
    if (camera && layout.scene.uirevision === this.plot.layout.scene.uirevision)
      layout.scene = { ...layout.scene, camera };
    this.Plotly.react(this.plot, data, layout, CONFIG);
    // A change of size in the middle of a glide does not end it.
    if (this.glideOf === this.drawn.traces.join() && this.glide.timer) return;
    this.glide.stop();
    if (!layout.scene) this.glide.start(this.data, data, { everything: this.glides });
    [this.data, this.glides, this.glideOf] = [data, false, this.drawn.traces.join()];
    if (!first) return;
    this.#showTips();
    // Plotly also draws unasked, as when a font arrives, and a sketch would be in its way.
    this.plot.on("plotly_beforeplot", () => {
      if (this.sketch.copies.size) this.drawn.traces = [];
      this.sketch.clear();
    });
  }

  locate(x, y) {
    const box = this.spec.listens && this.plot.querySelector(".nsewdrag")?.getBoundingClientRect();
    // A brush may set off from the margin.
    const within = box && (this.spec.paints ? this.node.getBoundingClientRect() : box);
    if (!box || x < within.left || x > within.right || y < box.top || y > box.bottom) return null;
    const { xaxis, yaxis } = this.plot.layout;
    const along = ([low, high], share) => low + (high - low) * Math.max(0, Math.min(share, 1));
    const convert = (x, y) => [
      along(xaxis.range, (x - box.left) / box.width),
      along(yaxis.range, (box.bottom - y) / box.height),
    ];
    // Reach and spacing are in pixels, and grow with the markers.
    const pixel = [xaxis, yaxis].map(
      ({ range }, i) => (this.look.scale * (range[1] - range[0])) / (i ? box.height : box.width),
    );
    return { convert, pixel };
  }

  dispose() {
    this.disposed = true;
    this.gestures.dispose();
    this.glide.stop();
    clearTimeout(this.timer);
    this.observer.disconnect();
    this.Plotly?.purge(this.plot);
  }

  async #load(inSpace) {
    clearTimeout(this.timer);
    this.glide.stop();
    this.sketch.clear();
    this.Plotly?.purge(this.plot);
    [this.Plotly, this.drawn] = [null, { traces: [] }];
    const loading = (this.loading = loadPlotly({ inSpace }));
    const Plotly = await loading;
    if (loading !== this.loading) return;
    this.Plotly = Plotly;
    this.draw();
  }

  // Type, lines and markers follow the stage's type, as far as the chart has room for them.
  #measure() {
    const { width, height } = this.size;
    const room = Math.max(0.8, Math.min(width / 300, height / 210));
    const scale = Math.min(parseFloat(this.style.fontSize) / 16, room);
    this.look = { scale, style: this.style };
    this.styling = this.slot.styling;
    this.appearance = [width, height, scale, this.style.color].join();
  }

  // A point whose `customdata` is a picture shows it under the pointer.
  #showTips() {
    this.plot.on("plotly_unhover", () => (this.tip.hidden = true));
    this.plot.on("plotly_hover", ({ points: [{ customdata, bbox }] }) => {
      if (!customdata) return;
      Object.assign(this.tip, { src: customdata, hidden: false });
      Object.assign(this.tip.style, { left: `${bbox.x1}px`, top: `${bbox.y1}px` });
    });
  }

  // A 3-D scene takes every touch. Leave it those that set off sideways.
  #letThePageScroll() {
    let [from, turning] = [null, null];
    const listen = (type, listener) => this.node.addEventListener(type, listener, true);
    listen("touchstart", (event) => {
      [from, turning] = [event.touches[0], this.style.touchAction === "none" || null];
      if (!turning) event.preventDefault = () => {};
    });
    listen("touchmove", (event) => {
      const { clientX, clientY } = event.touches[0];
      turning ??= Math.abs(clientX - from.clientX) > Math.abs(clientY - from.clientY);
      if (!turning) event.stopPropagation();
    });
  }
}
