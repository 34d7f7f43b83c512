// Runs in both apps' pages. It times from the last pointer event to the painted frame that first
// shows a change in every watched element.

let lastInput = 0;
for (const type of ["pointermove", "pointerup"]) {
  addEventListener(type, (event) => (lastInput = event.timeStamp), true);
}

// What a chart draws, without the ids that Plotly makes up. An element that is no chart is its HTML.
function drawn(node) {
  const marks = node.querySelectorAll('.trace:not([style*="display: none"]) path, image');
  if (!marks.length) return node.matches(".js-plotly-plot") ? "" : node.innerHTML;
  return [...marks]
    .map((m) => ["d", "transform", "href", "xlink:href"].map((a) => m.getAttribute(a)))
    .join();
}
const looks = (selector) => [...document.querySelectorAll(selector)].map(drawn);
const nextFrame = () => new Promise(requestAnimationFrame);

// A resize observer fires after every script of a frame and just before its paint.
const ruler = Object.assign(document.createElement("div"), { style: "position:fixed;height:0" });
let wake = () => {};
new ResizeObserver(() => wake()).observe(ruler);
async function beforePaint() {
  await nextFrame();
  document.body.append(ruler);
  ruler.style.width = ruler.style.width === "1px" ? "2px" : "1px";
  await new Promise((resolve) => (wake = resolve));
}

window.watch = (selector, count) => {
  const before = looks(selector);
  const changed = () =>
    looks(selector).filter((now, i) => now && now !== before[i]).length >= count;
  window.latency = (async () => {
    for (let frames = 0; frames < 600; frames++) {
      await beforePaint();
      if (!changed()) continue;
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - lastInput;
    }
    throw new Error(`${selector} did not change`);
  })();
};

// The same, to the last change before a second of stillness.
window.watchToTheEnd = (selector) => {
  let [shown, changed] = [looks(selector).join(), null];
  window.latency = (async () => {
    while (!changed || performance.now() - changed < 1000) {
      await beforePaint();
      const now = looks(selector).join();
      if (now === shown) continue;
      await new Promise((resolve) => setTimeout(resolve));
      [shown, changed] = [now, performance.now()];
    }
    return changed - lastInput;
  })();
};

// How many different frames a second the first such element shows.
window.rate = async (selector, seconds) => {
  const node = () => document.querySelector(selector);
  const start = performance.now();
  let [shown, frames] = [drawn(node()), 0];
  while (performance.now() - start < 1000 * seconds) {
    await nextFrame();
    const now = drawn(node());
    if (now !== shown) frames++;
    shown = now;
  }
  return frames / seconds;
};
