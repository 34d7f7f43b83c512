// Carries the stage's messages to Python in a web worker. Until a message needs Python, its answer
// is one that publishing has worked out already.

import { Channel } from "./channel.js";
import { loadPlotly } from "./chart.js";
import { BASE } from "./dom.js";
import { unpacked } from "./keeping.js";
import manifest from "./manifest.js";
import { Progress } from "./progress.js";
import { moved, sliders } from "./values.js";

const LINGER_MS = 1500; // on a slide, before Python sets about it too
const NEEDS = "It needs a browser from mid-2023 or later, with WebAssembly allowed.";

// As publish.py names an opening.
function nameOf(link) {
  const parts = new URLSearchParams(link);
  parts.delete("theme");
  parts.sort();
  return String(parts);
}
const OPENINGS = new Map(Object.entries(manifest.openings).map(([k, v]) => [nameOf(k), v]));

export class Local extends Channel {
  open = false;
  untouched = true; // whether Python has had nothing of the visitor's yet
  unheard = null; // the last opening that was answered without it
  asked = new Map();

  begin() {
    this.progress = new Progress();
    this.open = true;
    moved.addEventListener("move", () => this.#dim());
    this.stage.opened();
  }

  send(item) {
    super.send(item);
    this.#dim();
  }

  async transmit(message) {
    clearTimeout(this.lingering);
    let [reply, file] = [await this.#ready(message).catch(() => null), []];
    if (!reply) {
      this.untouched &&= !message.event;
      // Opening a slide sets the scene for what the visitor does next.
      if (this.unheard) this.ask(this.unheard, { unseen: true, fetches: Boolean(message.event) });
      this.unheard = null;
      const answer = await this.ask(message);
      if (answer.text) [reply, file] = [JSON.parse(answer.text), [answer.file]];
    }
    if (reply) this.receive(reply, file);
    else this.#giveUp();
    this.#dim();
    // The first picture has the network to itself.
    if (this.stage.slot("main").node.querySelector(".live-chart")) await loadPlotly();
    this.#start();
  }

  async #ready({ id, link, event, ...rest }) {
    const path = this.untouched && (!event || event.press) && OPENINGS.get(nameOf(link));
    if (!path) return null;
    if (path !== this.opening?.path)
      this.opening = { path, text: await (await unpacked(new URL(path, BASE))).text() };
    const reply = JSON.parse(this.opening.text)[event?.press ?? ""];
    if (reply && !event) {
      this.unheard = { id, link, event, ...rest };
      this.#warmUp();
    }
    return reply && { ...reply, id, link };
  }

  // So that the first drag is as quick as the rest. It is no reason to fetch MNIST.
  #warmUp() {
    const warm = () => this.unheard && this.ask(this.unheard, { unseen: true, fetches: false });
    if (this.ready) this.lingering = setTimeout(warm, LINGER_MS);
  }

  ask(message, { unseen = false, fetches = true } = {}) {
    this.#start();
    this.worker.postMessage({ message, unseen, fetches });
    if (unseen || this.failed) return {};
    this.progress.waiting(true);
    const answer = new Promise((resolve) => this.asked.set(message.id, resolve));
    return answer.finally(() => this.progress.waiting(false));
  }

  #start() {
    if (this.worker) return;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onerror = () => this.#fail();
    this.worker.onmessage = ({ data }) => {
      if (data.failed) this.#fail(data.unfit);
      else if (data.ready) this.#loaded();
      else if (data.id) this.asked.get(data.id)(data);
      else this.progress.loading(data.loading);
      this.asked.delete(data.id);
    };
  }

  #loaded() {
    this.ready = true;
    document.documentElement.classList.add("with-python");
    this.#warmUp();
    // Only a secure page, or one on this machine, may have a service worker.
    navigator.serviceWorker?.register(new URL("offline.js", BASE)).catch(() => {});
    navigator.serviceWorker?.ready.then(() => {
      document.querySelector(".offline").textContent = "It now works offline too.";
    });
  }

  // That change is lost, and the next message may still be answered.
  #giveUp() {
    [this.flight, this.untouched] = [null, this.untouched || this.failed];
    const words = "Chalkboard has a fault here. The browser’s console has the cause.";
    if (!this.failed) this.stage.notices.show("advice", words, { seconds: 10 });
    this.flush();
  }

  #fail(unfit = false) {
    this.failed = true;
    this.asked.forEach((resolve) => resolve({}));
    this.progress.end();
    const so = "so the pictures cannot follow every change.";
    const [words, action] = unfit
      ? [`This browser cannot run Python, ${so} ${NEEDS}`, ["OK", () => {}]]
      : [`Python could not be loaded, ${so}`, ["Try again", () => location.reload()]];
    this.stage.notices.show("python", words, { action });
  }

  // One slider can be followed alone. After any other change the picture is behind, and says so.
  #dim() {
    const { local } = this.stage.slot("main");
    const away = [...sliders.values()].filter((s) => s.node.isConnected && !s.toggle && s.away);
    const events = [this.flight, ...this.waiting].map((item) => item?.event).filter(Boolean);
    const behind = away.length > 1 || events.some((event) => !local.includes(event.set));
    document.documentElement.classList.toggle("behind", behind && !this.ready);
  }
}
