// Turns what stage/pieces.py sent into what to draw now.

// Where each slider is. All slots share it, so a chart in a tab follows a slider above.
export const sliders = new Map();
export const moved = new EventTarget();

const names = new WeakMap(); // of each piece. Equal pieces are the same object

export class Pieces {
  held = new Map();

  receive({ pieces, gone = [] }) {
    for (const [name, json] of pieces) {
      const piece = json.$array === undefined ? this.link(json) : decode(json);
      names.set(piece, name);
      this.held.set(name, piece);
    }
    for (const name of gone) this.held.delete(name);
  }

  // Put each piece in the place of its name.
  link(json) {
    if (json === null || typeof json !== "object") return json;
    if (json.$) return this.held.get(json.$);
    for (const key in json) json[key] = this.link(json[key]);
    return json;
  }
}

function decode({ $array, bytes: size, shape }) {
  const text = atob($array);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return nest(new (size === 4 ? Float32Array : Float64Array)(bytes.buffer), shape);
}

function nest(flat, [length, ...inner]) {
  if (!inner.length) return flat;
  const size = flat.length / length;
  return Array.from({ length }, (_, i) => nest(flat.subarray(i * size, (i + 1) * size), inner));
}

const SIZES = new Set(["size", "width", "standoff"]);
const position = (name) => sliders.get(name)?.position ?? 0;

// A piece of JSON that may hold theme colours, sizes, and values that follow sliders.
export class Value {
  follows = new Set();

  constructor(spec) {
    this.spec = spec;
    this.source = JSON.stringify(spec, (key, part) => {
      if (part?.$frames) Object.keys(part.$frames).forEach((name) => this.follows.add(name));
      if (part?.$upto) this.follows.add(part.$upto);
      return (key && names.get(part)) || part;
    });
  }

  // Equal for two values exactly when they would draw the same.
  get stamp() {
    return [...this.follows].map(position).join() + this.source;
  }

  // `look` has the computed `style` that gives the theme, and the `scale` of sizes.
  now(look, part = this.spec, key = "") {
    if (typeof part === "number") return look && SIZES.has(key) ? part * look.scale : part;
    if (typeof part === "string") {
      const variable = /color|family/.test(key) && /^var\((--st-[a-z-]+)\)$/.exec(part);
      return variable ? look.style.getPropertyValue(variable[1]).trim() : part;
    }
    if (part === null || typeof part !== "object" || ArrayBuffer.isView(part)) return part;
    if (Array.isArray(part)) return part.map((item) => this.now(look, item ?? null, key));
    if (part.$picture) return part.$picture;
    if (part.$upto) return part.values.slice(0, position(part.$upto) + 1);
    if (part.$frames) return this.now(look, pick(part.$frames) ?? null, key);
    const inner = ([k, item]) => [k, this.now(look, item, key === "margin" ? "size" : k)];
    return Object.fromEntries(Object.entries(part).map(inner));
  }
}

// The table to read is that of the slider that has left the place where Python last saw it.
function pick(tables) {
  const all = Object.keys(tables);
  const away = all.filter((name) => sliders.get(name)?.away);
  const name = away.find((name) => sliders.get(name).held) ?? away[0] ?? all[0];
  return tables[name][Math.min(position(name), tables[name].length - 1)];
}
