// Messages to Python. One is in flight at a time, and none is lost with a connection.

import { BASE, browserKey, memory, randomHex, uniqueId } from "./dom.js";

const SILENCE_MS = 7000; // the server speaks every two seconds
const RETRY_MS = [100, 500, 1000, 2000];

// A duplicated tab inherits this one's memory, and can tell because the original has not left.
const top = window.top === window;
let original = top && memory.get("open") ? memory.get("token") : null;
export const token = (!original && memory.get("token")) || memory.set("token", randomHex(16));
if (top) {
  memory.set("open", true);
  addEventListener("pageshow", () => memory.set("open", true));
  addEventListener("pagehide", () => memory.set("open", false));
}

// `stage` hears `opened()`, `lost()`, `stale()`, `heard(reply, sent)` and `answered(…, file)`.
// A subclass carries the messages: it has `open` and `transmit(message)`, and calls `receive`.
export class Channel {
  waiting = [];
  flight = null;
  restsUntil = 0;

  constructor(stage) {
    this.stage = stage;
  }

  // Whether Python has heard all that the visitor did.
  get idle() {
    return ![this.flight, ...this.waiting].some((item) => item?.event);
  }

  // A newer event takes the place of an unfinished one on the same `topic`.
  send(item) {
    const last = this.waiting.at(-1);
    if (last && last.place === item.place) {
      if (!item.event && !item.topic) return; // the answer to that one will be as fresh
      if (!last.event || (item.topic && last.topic === item.topic)) this.waiting.pop();
    }
    this.waiting.push({ id: uniqueId(), ...item });
    this.flush();
  }

  flush() {
    if (this.flight || !this.waiting.length || !this.open) return;
    clearTimeout(this.resting);
    // A busy server asks for a rest, which only the middle of a drag has to take.
    const rest = this.restsUntil - performance.now();
    if (rest > 4 && this.waiting.every((item) => item.event?.done === false))
      return void (this.resting = setTimeout(() => this.flush(), rest));
    this.flight = this.waiting.shift();
    const { id, event, slot, place } = this.flight;
    const { page, link } = place;
    const from = { bare: this.stage.host.bare, key: browserKey, base: BASE.href };
    this.transmit({ id, page, link, event, slot, ...from });
  }

  receive(reply, file) {
    const sent = this.flight;
    this.flight = null;
    this.restsUntil = performance.now() + reply.rest;
    this.stage.heard(reply, sent);
    this.flush(); // Python can be working on the next while this one is drawn
    this.stage.answered(reply, sent, file);
  }
}

export class Socket extends Channel {
  failures = 0;
  patience = SILENCE_MS;

  constructor(stage) {
    super(stage);
    this.#connect();
    setInterval(() => {
      if (!this.socket || Date.now() - this.heard < this.patience) return;
      // One long answer on a slow line must get through in the end.
      if (this.flight && this.open) this.patience *= 1.5;
      this.#drop();
    }, 1000);
    addEventListener("offline", () => location.hostname.startsWith("127.") || this.#drop());
  }

  get open() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  get connected() {
    return this.open && !this.failures;
  }

  transmit(message) {
    this.socket.send(JSON.stringify(message));
  }

  #connect() {
    const url = new URL("channel", BASE);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.socket = new WebSocket(url));
    let file = [];
    this.heard = Date.now();
    socket.onopen = () => {
      socket.send(JSON.stringify(original ? [token, original] : token));
      this.stage.opened();
      this.flush();
    };
    socket.onclose = ({ code }) => {
      if (code === 1008 || code === 1009) this.flight = null; // it would be refused again
      this.#drop();
    };
    socket.onmessage = ({ data }) => {
      this.heard = Date.now();
      if (typeof data !== "string") return void file.push(data);
      const reply = JSON.parse(data);
      if (reply.stale) this.stage.stale();
      if (!reply.id) return;
      [this.failures, this.patience, original] = [0, SILENCE_MS, null];
      this.receive(reply, file);
      file = [];
    };
  }

  #drop() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    if (this.flight) this.waiting.unshift(this.flight);
    this.socket = this.flight = null;
    this.stage.lost();
    const wait = RETRY_MS[Math.min(this.failures++, RETRY_MS.length - 1)];
    setTimeout(() => this.#connect(), wait * (1 + Math.random() / 2));
  }
}
