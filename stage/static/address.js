// The address bar, which holds the settings. Changing one rewrites it, and only arriving somewhere
// new, or losing points, adds a step for Back.

import { BASE } from "./dom.js";

const framed = window.top !== window; // its steps would be the course page's

export class Address {
  // `host` turns a page and its link into a path, and a location into a page.
  constructor(host, arrived) {
    Object.assign(this, { host, arrived });
    this.#read();
    addEventListener("popstate", ({ isTrusted }) => {
      if (!isTrusted) return;
      this.#read();
      arrived();
    });
  }

  // `opened` is what Reset returns to.
  go(page, link, { replace = false, opened = link } = {}) {
    this.place = { page, link, opened };
    this.#write(!replace);
    this.arrived();
  }

  // To a page that another host shows.
  leave(page, link) {
    if (this.host.leave) return this.host.leave(page, link);
    location.assign(Object.assign(new URL(page, BASE), { search: link }));
  }

  follow(link, { step }) {
    if (link === this.place.link) return;
    this.place.link = link;
    this.#write(step);
  }

  #read() {
    const link = location.search.slice(1);
    this.place = { page: this.host.page(), link, opened: history.state?.opened ?? link };
    History.prototype.replaceState.call(history, { opened: this.place.opened }, "");
  }

  #write(step) {
    const { page, link, opened } = this.place;
    const url = new URL(this.host.path(page), BASE);
    url.search = link;
    try {
      const write = History.prototype[step && !framed ? "pushState" : "replaceState"];
      write.call(history, { opened }, "", url);
    } catch {
      setTimeout(() => this.#write(step), 2000); // Safari allows only so many a second
    }
  }
}
