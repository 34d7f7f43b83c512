// A pointer for the keyboard: on a chart that takes taps, arrows move it and Enter taps.

import { element } from "./values.js";

const MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP = 8; // pixels

export function addAim(node) {
  const aim = element("i", { className: "live-aim" });
  let [x, y] = [0, 0];
  node.append(aim);
  node.addEventListener("keydown", ({ key }) => {
    if (key !== "Enter") return;
    const { left, top } = aim.getBoundingClientRect();
    const tap = { clientX: left, clientY: top, isPrimary: true, pointerId: -2, bubbles: true };
    for (const type of ["pointerdown", "pointerup"])
      node.dispatchEvent(new PointerEvent(type, tap));
  });
  node.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const within = (value, size) => Math.max(-size / 2, Math.min(value, size / 2));
    x = within(x + STEP * MOVES[event.key][0], node.clientWidth);
    y = within(y + STEP * MOVES[event.key][1], node.clientHeight);
    aim.style.translate = `${x}px ${y}px`;
  });
}
