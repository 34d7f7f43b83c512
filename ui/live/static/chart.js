// A Plotly chart that stays mounted and redraws only the traces that changed.

import { relayGestures } from "./channel.js";
import { Value, element } from "./values.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, doubleClick: false };
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

let loading;
// Streamlit's own plotly.js also sets window.Plotly, so keep hold of this one as it arrives.
const loadPlotly = () =>
  (loading ??= new Promise((resolve, onerror) => {
    const src = new URL("plotly.js", import.meta.url);
    document.head.append(element("script", { src, onerror, onload: () => resolve(window.Plotly) }));
  }));

export class Chart {
  plot = element("div");
  tip = element("img", { className: "live-tip", alt: "", hidden: true });
  node = element("div", { className: "live-chart", role: "img" }, this.plot, this.tip);
  stop = new AbortController();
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
    }
    this.spec = spec;
    this.node.ariaLabel = spec.name;
    this.node.style.setProperty("--height", `${spec.height}px`);
    this.node.classList.toggle("listens", spec.listens);
    this.traces = spec.data.map((trace) => new Value(trace, this.view));
    this.layout = new Value(spec.layout, this.view);
    // Anything but a change in where the points are needs a full redraw.
    const looks = spec.data.map(({ x, y, ...look }) => look);
    this.looks = new Value(looks, this.view);
  }

  draw() {
    if (!this.Plotly || !this.size?.width || this.stop.signal.aborted) return;
    const frame = JSON.stringify(this.size) + this.layout.stamp + this.looks.stamp;
    const stamps = this.traces.map((trace) => trace.stamp);
    const changed = [...stamps.keys()].filter((i) => stamps[i] !== this.drawn.traces[i]);
    const simple = (i) => (this.spec.data[i].type ?? "scatter") === "scatter";
    if (frame !== this.drawn.frame || !changed.every(simple)) {
      const data = this.traces.map((trace) => trace.now());
      this.Plotly.react(this.plot, data, { ...this.layout.now(), ...this.size }, CONFIG);
      if (!this.drawn.frame) this.#showTips();
    } else if (changed.length) {
      const data = changed.map((i) => this.traces[i].now()).map(({ x, y }) => ({ x, y }));
      // A newer frame may overtake this one, which rejects its promise.
      this.Plotly.animate(this.plot, { data, traces: changed }, AT_ONCE).catch(() => {});
    }
    this.drawn = { frame, traces: stamps };
  }

  dispose() {
    this.stop.abort();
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
    const pixel = [xaxis, yaxis].map(({ range }, i) => (range[1] - range[0]) / (i ? box.height : box.width));
    return { convert, pixel };
  }
}
