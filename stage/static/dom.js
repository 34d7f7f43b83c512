// Small things that every file needs.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

const prefix = randomHex(5);
let count = 0;
export const uniqueId = () => `${prefix}-${++count}`;

// The site's own address, under any base path: this file is in live/<hash>/.
export const BASE = new URL("../..", import.meta.url);

// A frame with this name is a visitor of its own, and leaves the tab's drawing and runs alone.
export const APART = "chalkboard apart";
const storage = () => (window.name === APART ? null : sessionStorage);

// What this tab remembers through a reload. A frame on another site may be refused storage.
const unstored = new Map();
export const memory = {
  get(key) {
    try {
      return JSON.parse(storage().getItem(BASE.pathname + key));
    } catch {
      return unstored.get(key) ?? null;
    }
  },
  set(key, value) {
    try {
      storage().setItem(BASE.pathname + key, JSON.stringify(value));
    } catch {
      unstored.set(key, value);
    }
    return value;
  },
};

// What this browser is known by, in any tab. It goes only to the server.
export const browserKey = (() => {
  try {
    return (localStorage["chalkboard key"] ??= randomHex(16));
  } catch {
    return memory.get("key") ?? memory.set("key", randomHex(16));
  }
})();

export function download(name, href) {
  element("a", { href, download: name }).click();
}
