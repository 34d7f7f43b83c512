// A slide in a frame of a projector's size, made as small as its place.

import { APART, BASE, element } from "./dom.js";

const [WIDTH, HEIGHT] = [1280, 720];

export function showPreview(parent, { preview, version }) {
  const wanted = `${preview} ${version}`;
  if (parent.firstChild?.dataset.shows === wanted) return;
  const src = new URL(preview, BASE);
  const frame = element("iframe", {
    src,
    name: APART,
    title: "Preview",
    width: WIDTH,
    height: HEIGHT,
  });
  const box = element("div", { className: "preview" }, frame);
  box.dataset.shows = wanted;
  new ResizeObserver(() => (frame.style.scale = box.clientWidth / WIDTH)).observe(box);
  parent.replaceChildren(box);
}
