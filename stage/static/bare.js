// The bare stage's entry point: one slot that has the whole window.

import { Stage } from "./stage.js";

// A lesson has an address of its own. Any other page is named in the link.
const lesson = location.pathname.endsWith("/lessons");
const given = () => new URLSearchParams(location.search);
const theme = given().has("theme") ? { theme: given().get("theme") } : {};
export const stage = new Stage({
  bare: true,
  page: () => (lesson ? "lessons" : (given().get("page") ?? "")),
  shows: (page) => lesson === (page === "lessons"),
  path: () => (lesson ? "lessons" : "stage"),
  link: ({ page, link }) =>
    [!lesson && `page=${page}`, link, String(new URLSearchParams(theme))].filter(Boolean).join("&"),
});

function mount() {
  stage.slot("main").mount(document.querySelector("main"));
  document.body.append(stage.node);
  stage.present();
}

document.documentElement.classList.toggle("framed", window.top !== window);
if (document.readyState === "loading") addEventListener("DOMContentLoaded", mount);
else mount();
