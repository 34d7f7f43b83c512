// Carries a chart's traces from where they were to where Plotly has just drawn them.

const DURATION_MS = 1100;
const ease = (t) => (t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t));
// `meta` is set by `glides` in stage/figures/base.py.
const identity = ({ meta, name }) => meta?.role ?? name;

export class Glide {
  constructor(chart) {
    this.chart = chart;
  }

  // A trace that is new may say where it comes from. Any other new one fades in.
  start(before, after, { everything }) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const { plot, sketch, node } = this.chart;
    const moves = [];
    for (const trace of after.filter(identity)) {
      const earlier = before.find((other) => identity(other) === identity(trace));
      const from = earlier ? everything && earlier : trace.meta?.from && trace.meta.from;
      if (from && (from.y.length === trace.y.length || trace.mode === "lines"))
        moves.push({ from, trace, when: (!earlier && trace.meta.when) || [0, 1] });
      else if (everything && !earlier)
        plot.querySelector(`.trace${trace.uid}`)?.animate([{ opacity: 0, offset: 0 }], DURATION_MS);
    }
    if (!moves.length) return;
    let began;
    const frame = (now) => {
      const share = (now - (began ??= now)) / DURATION_MS;
      if (share >= 1) return this.stop();
      for (const { from, trace, when } of moves) {
        const t = ease((share - when[0]) / (when[1] - when[0]));
        const [x, y] = ["x", "y"].map((axis) => between(from[axis], trace[axis], t));
        sketch.move({ ...trace, x, y });
      }
      this.timer = requestAnimationFrame(frame);
    };
    node.classList.add("gliding");
    frame(performance.now());
  }

  stop() {
    if (!this.timer) return;
    cancelAnimationFrame(this.timer);
    this.timer = null;
    this.chart.sketch.clear();
    this.chart.node.classList.remove("gliding");
  }
}

function between(from, to, t) {
  const step = (from.length - 1) / (to.length - 1 || 1);
  return Array.from(to, (end, i) => {
    const start = from[Math.round(i * step)];
    return Number.isFinite(start) && end !== null ? start + t * (end - start) : end;
  });
}
