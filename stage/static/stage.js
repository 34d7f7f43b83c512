// Keeps the slots in step with what Python last sent, and tells it what the visitor does.

import { Address } from "./address.js";
import { Socket } from "./channel.js";
import { download, element, memory } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { Notices } from "./notices.js";
import { Slot } from "./slot.js";
import { Pieces, moved } from "./values.js";

const AGAIN_MS = 250; // between drawings of something that changes by itself
const GRACE_MS = 700; // before a lost connection is shown

export class Stage extends EventTarget {
  slots = new Map();
  pieces = new Pieces();
  arrivals = 0;
  notices = new Notices();
  dialog = element("dialog", { className: "live-dialog", ariaLabel: "An enlarged panel" });
  probe = element("i", { className: "live-probe" });
  // What lies over the page. The host puts it where the theme's variables reach it.
  node = element("div", { className: "live-over" }, this.probe, this.dialog, this.notices.node);

  constructor(host) {
    super();
    this.host = host;
    this.address = new Address(host, () => {
      this.arrivals++;
      this.notices.hide("undo");
      this.send(null, { topic: "arrival" });
      this.dispatchEvent(new Event("arrived"));
    });
    this.channel = new (host.Channel ?? Socket)(this);
    listenForKeys(this);
    this.tellUntilRead(memory.get("unread"));
    const close = { type: "button", className: "live-close", textContent: "Put back" };
    const onclick = () => this.enlarge("");
    this.dialog.append(element("button", { ...close, onclick }), this.slot("enlarged").node);
    this.dialog.oncancel = (event) => {
      event.preventDefault();
      this.enlarge("");
    };
    this.dialog.onclose = () => this.enlarged && this.enlarge("");
    this.probe.ontransitionend = () => {
      dispatchEvent(new Event("restyled"));
      this.slots.forEach((slot) => slot.styling++);
      this.#draw();
    };
    moved.addEventListener("move", () => this.#draw());
  }

  slot(name) {
    if (!this.slots.has(name)) this.slots.set(name, new Slot(this, name));
    return this.slots.get(name);
  }

  send(event, { topic, slot } = {}) {
    this.channel.send({ event, topic, slot, place: this.address.place });
  }

  enlarge(panel) {
    if (panel) this.returnTo = panel;
    this.send({ set: "enlarged", value: panel });
  }

  opened() {
    this.pieces = new Pieces(); // a new connection sends everything again
    this.send(null);
  }

  lost() {
    this.losing ??= setTimeout(() => {
      document.documentElement.classList.add("unconnected");
      this.notices.show("connection", "The connection is lost. Trying again…");
      this.dispatchEvent(new Event("lost"));
    }, GRACE_MS);
  }

  stale() {
    this.dispatchEvent(new Event("stale"));
    // In a drag, its next message brings the news. One sent now would show it undone.
    if (!this.dragging) this.send(null);
  }

  // The link must be up to date before the next message takes it.
  heard(reply, { place, event }) {
    this.pieces.receive(reply);
    this.current = place === this.address.place;
    if (reply.link === undefined) return;
    if (!this.host.bare)
      memory.set(`left ${place.page}`, { link: reply.return, opened: place.opened });
    const before = place.link;
    if (!this.current) return void (place.link = reply.link);
    this.address.follow(reply.link, { step: Boolean(reply.undoable) });
    if (event?.reset !== undefined) this.arrivals++;
    if (reply.undoable) {
      const undo = () =>
        this.address.go(place.page, before, { replace: true, opened: place.opened });
      this.notices.show("undo", reply.undoable, { action: ["Undo", undo], seconds: 20 });
    }
    if (reply.go && (reply.go.leaves || !this.host.shows(reply.go.page)))
      this.address.leave(reply.go.page, this.host.link(reply.go));
    else if (reply.go) {
      const waiting = this.channel.waiting.splice(0); // a clicker's next press, perhaps
      this.address.go(reply.go.page, this.host.link(reply.go), reply.go);
      waiting.forEach((item) => item.event?.press && this.send(item.event));
    }
  }

  answered(reply, { event, place }, file) {
    clearTimeout(this.losing);
    this.losing = null;
    document.documentElement.classList.remove("unconnected");
    this.notices.hide("connection");
    if (reply.file) download(reply.file, URL.createObjectURL(new Blob(file)));
    if (reply.notice) this.notices.show("advice", reply.notice, { seconds: 10 });
    else if (event || this.drawnFor !== place) this.notices.hide("advice");
    if (reply.edition) this.#checkEdition(reply);
    if (!this.current || reply.go) return;

    clearTimeout(this.again);
    if (reply.busy) this.again = setTimeout(() => this.send(null), AGAIN_MS);
    this.dragging = event?.done === false;
    if (reply.link !== undefined) {
      this.projector = reply.projector;
      document.documentElement.classList.toggle("projector", reply.projector && !this.host.bare);
    }
    if (reply.whole) this.#arrange(reply.slots, place.page);
    const rearranged = this.drawnFor !== place || (event !== null && event.done === undefined);
    this.glides = Boolean(event?.press) || this.drawnFor !== place;
    this.drawnFor = place;
    for (const [name, { root, local }] of Object.entries(reply.slots))
      this.slot(name).update(this.pieces.link(root), local, rearranged);
    this.#draw();
    if (reply.whole) this.#focusAfterEnlarging();
    if (reply.link !== undefined) this.dispatchEvent(new Event("settled"));
  }

  #checkEdition({ edition, ifLost }) {
    const known = memory.get("edition");
    memory.set("edition", { edition, ifLost });
    if (!known || known.edition === edition) return;
    if (known.ifLost) this.tellUntilRead(known.ifLost);
    this.dispatchEvent(new Event("forgotten"));
  }

  // Through a reload too.
  tellUntilRead(words) {
    const action = ["OK", () => memory.set("unread", null)];
    if (words) this.notices.show("unread", memory.set("unread", words), { action });
  }

  #arrange(slots, page) {
    this.enlarged = "enlarged" in slots;
    for (const [name, slot] of this.slots) {
      const another = page !== this.page && name !== "tools";
      if (!(name in slots) || another) slot.clear({ keepRoom: this.enlarged });
    }
    this.page = page;
    if (this.enlarged) this.dialog.append(this.notices.node);
    else if (this.dialog.open) {
      this.dialog.close();
      this.node.append(this.notices.node);
    }
  }

  #focusAfterEnlarging() {
    if (this.enlarged) return this.present();
    document.querySelector(`[data-panel="${this.returnTo}"] > .live-enlarge`)?.focus();
    this.returnTo = null;
  }

  // The host calls this too, once `node` is in the page.
  present() {
    if (this.enlarged && this.node.isConnected && !this.dialog.open) this.dialog.showModal();
  }

  #draw() {
    this.slots.forEach((slot) => slot.draw());
  }
}
