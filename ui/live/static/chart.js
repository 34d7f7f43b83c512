// A Plotly chart that stays mounted and redraws only the traces that changed.

import { addAim } from "./aim.js";
import { relayGestures } from "./channel.js";
import { Sketch } from "./sketch.js";
import { Value, element } from "./values.js";

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
};
const REST_MS = 150; // how long things must be still before Plotly replaces a sketch

let loading;
// A deep link to a page with charts has asked for it already: see ui/routes.py.
export const loadPlotly = () =>
  (loading ??= new Promise((resolve, reject) => {
    if (window.Plotly) return resolve(window.Plotly);
    const src = new URL("plotly.js", import.meta.url);
    const script =
      document.getElementById("plotly") ?? document.head.appendChild(element("script", { src }));
    Object.assign(script, { onload: () => resolve(window.Plotly), onerror: reject });
  }));

export class Chart {
  plot = element("div");
  tip = element("img", { className: "live-tip", alt: "", hidden: true });
  node = element("div", { className: "live-chart", role: "img" }, this.plot, this.tip);
  stop = new AbortController();
  sketch = new Sketch(this.plot);
  drawn = { traces: [] };

  constructor(view) {
    this.view = view;
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      this.size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.draw();
    });
    this.observer.observe(this.node);
    loadPlotly().then((Plotly) => {
      this.Plotly = Plotly;
      this.draw();
    });
  }

  update(spec) {
    if (!this.spec) {
      const locate = (event) => this.spec.listens && this.#locate(event);
      relayGestures(this.node, spec.name, this.view.channel, locate, this.stop.signal);
      addAim(this.node);
    }
    if (this.spec && this.view.channel.midDrag) {
      // Axes hold still until the drag ends.
      const { xaxis, yaxis } = this.spec.layout;
      Object.assign(spec.layout, { xaxis, yaxis });
    }
    this.spec = spec;
    this.node.ariaLabel = spec.name;
    this.node.style.setProperty("--height", `${spec.height}px`);
    this.node.classList.toggle("listens", spec.listens);
    this.node.tabIndex = spec.listens ? 0 : -1;
    this.traces = spec.data.map((trace, i) => new Value({ ...trace, uid: `t${i}` }, this.view));
    this.layout = new Value(spec.layout, this.view);
    const { images = [], ...layout } = spec.layout;
    this.pictures = new Value(
      images.map(({ source }) => source),
      this.view,
    );
    // A sketch can move points and swap pictures. A change in anything else needs Plotly.
    const looks = [
      layout,
      images.map(({ source, ...rest }) => rest),
      spec.data.map(({ x, y, name, ...rest }) => [rest, layout.showlegend && name]),
    ];
    this.looks = new Value(looks, this.view);
  }

  draw() {
    if (!this.Plotly || !this.size?.width || this.stop.signal.aborted) return;
    const before = this.drawn;
    const frame = JSON.stringify(this.size) + this.looks.stamp;
    this.drawn = {
      frame,
      pictures: this.pictures.stamp,
      traces: this.traces.map((trace) => trace.stamp),
    };
    const moved = this.traces.filter((_, i) => this.drawn.traces[i] !== before.traces[i]);
    const repainted = this.drawn.pictures !== before.pictures;
    if (frame === before.frame && !moved.length && !repainted) return;
    clearTimeout(this.timer);
    const sketched =
      frame === before.frame &&
      moved.every((trace) => this.sketch.move(trace.now())) &&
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
    const data = this.traces.map((trace) => trace.now());
    this.Plotly.react(this.plot, data, { ...this.layout.now(), ...this.size }, CONFIG);
    if (first) this.#showTips();
  }

  dispose() {
    this.stop.abort();
    clearTimeout(this.timer);
    this.observer.disconnect();
    this.Plotly?.purge(this.plot);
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

  #locate({ clientX, clientY }) {
    const box = this.plot.querySelector(".nsewdrag")?.getBoundingClientRect();
    if (!box || clientX < box.left || clientX > box.right) return null;
    if (clientY < box.top || clientY > box.bottom) return null;
    const { xaxis, yaxis } = this.plot.layout;
    const along = ([low, high], share) => low + (high - low) * Math.max(0, Math.min(share, 1));
    const convert = (x, y) => [
      along(xaxis.range, (x - box.left) / box.width),
      along(yaxis.range, (box.bottom - y) / box.height),
    ];
    const pixel = [xaxis, yaxis].map(
      ({ range }, i) => (range[1] - range[0]) / (i ? box.height : box.width),
    );
    return { convert, pixel };
  }
}
