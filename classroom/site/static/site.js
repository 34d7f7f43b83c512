// A published site's entry point. Its home page, lessons and stages are all index.html.

import { BASE } from "./dom.js";
import { Local } from "./local.js";
import { Stage } from "./stage.js";

const root = document.documentElement;
const given = () => new URLSearchParams(location.search);
const pageIn = (link) => (link.has("lesson") ? "lessons" : (link.get("page") ?? "home"));
const theme = given().has("theme") ? { theme: given().get("theme") } : {};

function withTheme(...parts) {
  const link = new URLSearchParams(parts.filter(Boolean).join("&"));
  for (const [name, value] of Object.entries(theme)) link.set(name, value);
  return String(link);
}

export const stage = new Stage({
  Channel: Local,
  bare: true,
  page: () => pageIn(given()),
  shows: () => true,
  path: () => location.pathname,
  link: ({ page, link }) =>
    page === "lessons"
      ? withTheme(link)
      : withTheme(`page=${page}`, given().has("whole") && "whole=true", link),
  leave: () => stage.address.go("home", withTheme()),
});

// Python takes seconds to start, so a link within the site does not load the page again.
addEventListener("click", (event) => {
  const anchor = event.target.closest?.("a[href]:not([download])");
  if (anchor?.href.split("?")[0] !== new URL("index.html", BASE).href) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  stage.address.go(pageIn(new URLSearchParams(anchor.search)), withTheme(anchor.search.slice(1)));
});

let shown;
function mount() {
  const { page } = stage.address.place;
  const [home, slot] = [page === "home" && !given().has("page"), stage.slot("main")];
  if (shown && shown !== `${page} ${home}`) {
    slot.clear();
    scrollTo(0, 0);
  }
  shown = `${page} ${home}`;
  root.classList.toggle("at-home", home);
  slot.mount(document.querySelector(home ? ".learner" : "main"));
}

function begin() {
  document.body.append(stage.node);
  stage.addEventListener("arrived", mount);
  mount();
  stage.present();
  stage.channel.begin();
}

root.classList.toggle("framed", window.top !== window);
if (document.readyState === "loading") addEventListener("DOMContentLoaded", begin);
else begin();
