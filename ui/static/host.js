// Puts the stage's slots into Streamlit's page, and takes that page wherever the stage goes.

import { coverWithCanvas } from "./canvas.js";
import { token } from "./channel.js";
import { BASE, browserKey, memory } from "./dom.js";
import { watchForOutages } from "./outages.js";
import "./paste.js";
import { showPreview } from "./preview.js";
import { saveButtons } from "./save.js";
import { Stage } from "./stage.js";
import "./toolbar.js";
import "./typing.js";

const pageAt = ({ pathname }) => pathname.slice(BASE.pathname.length) || "home";
const kept = () =>
  [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));

function withKept(link, ...more) {
  const has = new URLSearchParams(link);
  const lacking = [...kept(), ...more].filter(([name]) => !has.has(name));
  return [link, new URLSearchParams(lacking)].map(String).filter(Boolean).join("&");
}

// The stage alone writes the address. Streamlit would write that of a page which it has finished
// late, over the one that Back has gone to meanwhile.
history.pushState = history.replaceState = () => {};

// Streamlit reads the address again, and reruns, whenever it hears of Back or Forward.
let told = new URL(location);
addEventListener("popstate", () => (told = new URL(location)));

export const stage = new Stage({
  bare: false,
  page: () => pageAt(location),
  shows: () => true,
  path: (page) => (page === "home" ? "." : page),
  link: (go) => withKept(go.link),
});

let watched = [];
let outside = false; // whether the visitor is using one of Streamlit's own controls

function tell() {
  told = new URL(location);
  dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
}

function tellIfNeeded() {
  const now = new URL(location);
  const differs = (name) => now.searchParams.get(name) !== told.searchParams.get(name);
  const open = document.querySelector("[data-testid=stPopoverBody]"); // which shows the link's state
  if (now.href !== told.href && (outside || open || watched.some(differs))) tell();
}

stage.addEventListener("settled", tellIfNeeded);
stage.addEventListener("forgotten", tell);
stage.addEventListener("arrived", () => {
  if (stage.page !== stage.address.place.page) document.querySelector(".stMain")?.scrollTo(0, 0);
  // After a real Back, Streamlit has heard already.
  queueMicrotask(() => location.href === told.href || tell());
});
for (const type of ["pointerdown", "focusin"])
  addEventListener(
    type,
    ({ target }) => {
      outside = Boolean(target.closest?.(".stPopover, [data-testid=stPopoverBody]"));
      tellIfNeeded();
    },
    true,
  );

// The menu, and any link to one of our pages. With no settings, it finds the page as it was left.
addEventListener(
  "click",
  (event) => {
    const anchor = event.target.closest?.("a[href]:not([download])");
    if (!anchor?.href.startsWith(BASE.href.slice(0, -1)) || anchor.hash) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [page, asked] = [pageAt(anchor), anchor.search.slice(1)];
    if (new URLSearchParams(asked).has("lesson")) return stage.address.leave(page, asked);
    const projector = stage.projector ? [["projector", "true"]] : [];
    const left = (!asked && memory.get(`left ${page}`)) || { link: asked, opened: asked };
    const link = withKept(left.link, ...projector);
    const here = page === stage.address.place.page && link === stage.address.place.link;
    if (!here) stage.address.go(page, link, { opened: withKept(left.opened) });
    if (anchor.closest(".stSidebar"))
      document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
    else anchor.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  },
  true,
);

// The main slot takes what is left of the screen, below whatever Streamlit has drawn above it.
const measuring = new ResizeObserver(() => requestAnimationFrame(measure));
function measure() {
  const [main, page] = [stage.slot("main").node, document.querySelector(".stMain")];
  if (!main.isConnected || !page) return;
  const first = main.closest(".st-key-beside") ?? main;
  const above = first.getBoundingClientRect().top + page.scrollTop;
  page.style.setProperty("--above", `${Math.ceil(above)}px`);
}

// The theme's variables reach only components, and not Streamlit's own controls.
function shareThePaper() {
  const paper = getComputedStyle(stage.node).getPropertyValue("--st-background-color");
  document.body.style.setProperty("--paper", paper);
}
addEventListener("restyled", shareThePaper);

// Most visits never need the token on Streamlit's side, and giving it costs a rerun.
let bridged, needed;
const need = new Promise((resolve) => (needed = resolve));
new Promise((resolve) => (bridged = resolve)).then(async (setStateValue) => {
  watchForOutages(stage, tell);
  await need;
  setStateValue("browser", { token, key: browserKey, base: BASE.href, secure: isSecureContext });
});

export default function ({ parentElement, data, setStateValue }) {
  if (data.slot) {
    stage.slot(data.slot).mount(parentElement);
    if (data.slot === "pad") coverWithCanvas(parentElement.closest(".st-key-pad"));
    for (const box of document.querySelectorAll(
      ".st-key-frame > *, .st-key-frame > :last-child > * > *",
    ))
      measuring.observe(box);
  } else if (data.figure) {
    parentElement.replaceChildren(saveButtons(data));
  } else if (data.preview) {
    showPreview(parentElement, data);
  } else if (data.introduce) {
    needed();
  } else {
    watched = data.watched;
    if (stage.node.parentNode !== parentElement) {
      parentElement.append(stage.node);
      shareThePaper();
    }
    stage.present();
    bridged(setStateValue);
  }
}
