// A few words over the page: a lost connection, lost things, or something to undo.

import { element } from "./dom.js";

export class Notices {
  node = element("div", { className: "live-notices", role: "status" });
  shown = new Map();

  show(kind, words, { action, seconds } = {}) {
    this.hide(kind);
    const notice = element("p", { className: "live-notice" }, element("span", {}, words));
    if (action) {
      const onclick = () => {
        this.hide(kind);
        action[1]();
      };
      notice.append(element("button", { type: "button", textContent: action[0], onclick }));
    }
    this.node.append(notice);
    this.shown.set(kind, notice);
    if (seconds) setTimeout(() => notice.remove(), 1000 * seconds);
  }

  hide(kind) {
    this.shown.get(kind)?.remove();
    this.shown.delete(kind);
  }
}
