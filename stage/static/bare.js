// The bare stage's entry point: one slot that has the whole window.

import { Stage } from "./stage.js";

const page = () => new URLSearchParams(location.search).get("page") ?? "";
export const stage = new Stage({
  bare: true,
  page,
  path: () => "stage",
  link: (go) => `page=${go.page}&${go.link}`,
});

function mount() {
  stage.slot("main").mount(document.querySelector("main"));
  document.body.append(stage.node);
  stage.present();
}

document.documentElement.classList.toggle("framed", window.top !== window);
if (document.readyState === "loading") addEventListener("DOMContentLoaded", mount);
else mount();
