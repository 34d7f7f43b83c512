// The bare stage's entry point: one slot that has the whole window.

import { Stage } from "./stage.js";

// A page that is always bare has an address of its own. Any other is named in the link.
const path = location.pathname.split("/").at(-1);
const own = path !== "stage";
const given = () => new URLSearchParams(location.search);
const theme = given().has("theme") ? { theme: given().get("theme") } : {};
export const stage = new Stage({
  bare: true,
  page: () => (own ? path : (given().get("page") ?? "")),
  shows: (page) => !own || page === path,
  path: () => path,
  link: ({ page, link }) =>
    [!own && `page=${page}`, link, String(new URLSearchParams(theme))].filter(Boolean).join("&"),
});

function mount() {
  stage.slot("main").mount(document.querySelector("main"));
  document.body.append(stage.node);
  stage.present();
}

document.documentElement.classList.toggle("framed", window.top !== window);
if (document.readyState === "loading") addEventListener("DOMContentLoaded", mount);
else mount();
