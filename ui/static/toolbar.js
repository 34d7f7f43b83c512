// What Streamlit's popovers need beside: the focus, a paused player, and Copy over plain http.

import { element } from "./dom.js";

const BODY = "[data-testid=stPopoverBody]";

addEventListener("click", ({ target }) => {
  const button = target.closest?.("[data-testid=stPopoverButton]");
  if (!button) return;
  // What is saved is the frame on screen, and Python hears of that only when playback pauses.
  // A real click on Pause would be one outside the popover, and close it again.
  if (button.closest(".st-key-Save-panel"))
    document.querySelector(".playing .live-toggle")?.onclick();
  let tries = 0;
  const enter = () => {
    const body = document.querySelector(BODY);
    if (!body) return tries++ < 30 && requestAnimationFrame(enter);
    body.tabIndex = -1;
    body.focus({ preventScroll: true });
    body.onkeydown = ({ key }) => {
      if (key === "Escape") setTimeout(() => body.isConnected || button.focus());
    };
  };
  requestAnimationFrame(enter);
});

// Only a secure page has a clipboard, and a class on the room's network is not one.
async function writeText(value) {
  const focused = document.activeElement;
  const box = element("textarea", { value, readOnly: true, style: "position:fixed;opacity:0" });
  (focused.closest(BODY) ?? document.body).append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused.focus();
  if (!copied) throw new Error("The browser would not copy.");
}
navigator.clipboard ??= { writeText };
