// Turns what ui/live/values.py sent into what to draw now.

// Where each slider is. All views on a page share it, so a chart in a tab follows a slider above.
export const sliders = new Map();
export const moved = new EventTarget();

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function decodeBlobs(blobs, held) {
  const entries = Object.entries(blobs);
  return new Map(entries.map(([name, blob]) => [name, held.get(name) ?? decode(blob)]));
}

function decode(blob) {
  if (!blob?.data) return blob?.shape ? [] : blob;
  const text = atob(blob.data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return nest(new (blob.bytes === 4 ? Float32Array : Float64Array)(bytes.buffer), blob.shape);
}

function nest(flat, [length, ...inner]) {
  if (!inner.length) return flat;
  const size = flat.length / length;
  return Array.from({ length }, (_, i) => nest(flat.subarray(i * size, (i + 1) * size), inner));
}

// A piece of JSON that may hold blobs, theme colours, and values that follow sliders.
export class Value {
  follows = new Set();

  constructor(spec, view) {
    this.view = view;
    const theme = view.style.color;
    this.source =
      theme +
      JSON.stringify(spec, (_, part) => {
        if (part?.$frames) Object.keys(part.$frames).forEach((name) => this.follows.add(name));
        if (part?.$upto) this.follows.add(part.$upto);
        return part;
      });
    this.follows.forEach((name) => view.framed.add(name));
    this.spec = spec;
  }

  // Equal for two values exactly when they would draw the same.
  get stamp() {
    return [...this.follows].map((name) => sliders.get(name)?.position).join() + this.source;
  }

  now(part = this.spec, key = "") {
    if (typeof part === "string") {
      const variable = /color/.test(key) && /^var\((--st-[a-z-]+)\)$/.exec(part);
      return variable ? this.view.style.getPropertyValue(variable[1]).trim() : part;
    }
    if (part === null || typeof part !== "object" || ArrayBuffer.isView(part)) return part;
    if (Array.isArray(part)) return part.map((item) => this.now(item ?? null, key));
    if (part.$blob) return this.view.blobs.get(part.$blob);
    if (part.$upto) return this.now(part.values).slice(0, this.#position(part.$upto) + 1);
    if (part.$frames) return this.now(this.#pick(part.$frames) ?? null, key);
    return Object.fromEntries(Object.entries(part).map(([k, item]) => [k, this.now(item, k)]));
  }

  #position(name) {
    return sliders.get(name)?.position ?? 0;
  }

  // The table to read is that of the slider that has left the place where Python last saw it.
  #pick(tables) {
    const names = Object.keys(tables);
    const away = names.filter((name) => sliders.get(name)?.away);
    const name = away.find((name) => sliders.get(name).held) ?? away[0] ?? names[0];
    const table = tables[name].$blob ? this.now(tables[name]) : tables[name];
    return table[Math.min(this.#position(name), table.length - 1)];
  }
}
