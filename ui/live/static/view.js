// The live view's entry point: keeps the parts in step with what Python last sent.

import { Channel } from "./channel.js";
import { Chart } from "./chart.js";
import { Mode, Refresh, Scroll } from "./effects.js";
import "./keys.js";
import "./paste.js";
import { Save } from "./save.js";
import { Pad } from "./pad.js";
import { Player, Slider } from "./sliders.js";
import { Value, decodeBlobs, element, moved } from "./values.js";

class Column {
  node = element("div");
  parts = [];

  constructor(view) {
    this.view = view;
  }

  update(spec) {
    this.node.className = `live-${spec.type.toLowerCase()} ${spec.style}`;
    spec.parts.forEach((child, i) => {
      const identity = `${child.type} ${child.name}`;
      if (this.parts[i]?.identity !== identity) {
        const part = Object.assign(new KINDS[child.type](this.view), { identity });
        this.node.insertBefore(part.node, this.parts[i]?.node ?? null);
        if (this.parts[i]) remove(this.parts[i]);
        this.parts[i] = part;
      }
      this.parts[i].node.style.setProperty("--grow", child.grow);
      this.parts[i].update(child);
    });
    this.parts.splice(spec.parts.length).forEach(remove);
  }

  draw() {
    this.parts.forEach((part) => part.draw());
  }

  dispose() {
    this.parts.forEach(remove);
  }
}

class Text {
  node = element("div");

  constructor(view) {
    this.view = view;
  }

  update(spec) {
    this.node.className = `live-text ${spec.style}`;
    this.html = new Value(spec.html, this.view);
  }

  draw() {
    const html = this.html.now(); // Python has escaped it
    if (html !== this.shown) this.node.innerHTML = this.shown = html;
  }
}

const KINDS = {
  Mode,
  Refresh,
  Scroll,
  Save,
  Column,
  Row: Column,
  Text,
  Chart,
  Pad,
  Slider,
  Player,
};

function remove(part) {
  part.dispose?.();
  part.node.remove();
}

class View {
  blobs = new Map();
  root = new Column(this);
  channel = new Channel(() => [...this.blobs.keys()]);
  draw = () => this.root.draw();

  constructor(parent) {
    parent.append(this.root.node);
    moved.addEventListener("move", this.draw);
  }

  update({ data, setTriggerValue }) {
    const { view, blobs } = JSON.parse(new TextDecoder().decode(data));
    this.blobs = decodeBlobs(blobs, this.blobs);
    this.positions = view.positions; // where Python believes the sliders are
    this.framed = new Set(); // the sliders that some value follows
    this.style = getComputedStyle(this.root.node);
    this.channel.answered(view.answered, setTriggerValue);
    this.root.update({ type: "Column", style: "live-view", parts: [view.root] });
    moved.dispatchEvent(new Event("move"));
  }

  dispose() {
    moved.removeEventListener("move", this.draw);
    this.channel.dispose();
    remove(this.root);
  }
}

const views = new WeakMap();

export default function (component) {
  const parent = component.parentElement;
  if (!views.has(parent)) views.set(parent, new View(parent));
  views.get(parent).update(component);
  return () => {
    // Streamlit also calls this for an update that a newer one overtook, while the view lives on.
    if (parent.isConnected) return;
    views.get(parent)?.dispose();
    views.delete(parent);
  };
}
