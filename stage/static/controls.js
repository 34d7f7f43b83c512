// Menus, switches, buttons and the like, on the browser's own elements.

import { element, uniqueId } from "./dom.js";

export class Control {
  constructor(slot) {
    this.slot = slot;
  }

  update(spec) {
    if (spec !== this.spec) this.describe(spec);
    // Until Python has heard everything, what the visitor chose is newer than what it says.
    if (this.slot.stage.channel.idle || !this.shown) this.show(spec.value);
    this.shown = true;
  }

  describe(spec) {
    this.spec = spec;
    this.label.textContent = spec.label;
    this.label.classList.toggle("unseen-label", !spec.labelled);
    this.node.dataset.control = spec.name;
    this.node.title = spec.help;
    this.input.setAttribute("aria-description", spec.help);
    this.input.disabled = spec.disabled;
  }

  // Only a slider says whether it is `done`.
  set(value, done) {
    const { name } = this.spec;
    this.slot.send({ set: name, value, done }, done === undefined ? undefined : name);
  }
}

// A control with options, which are built again only if they change.
class Chooser extends Control {
  describe(spec) {
    const changed = String(spec.options) !== String(this.spec?.options);
    super.describe(spec);
    if (!changed) return;
    this.input.replaceChildren(...spec.options.map(([value, text]) => this.option(value, text)));
    this.shown = false;
  }
}

export class Menu extends Chooser {
  input = element("select", { id: uniqueId(), onchange: () => this.set(this.input.value) });
  label = element("label", { htmlFor: this.input.id });
  node = element("div", { className: "live-field" }, this.label, this.input);

  option(value, textContent) {
    return element("option", { value, textContent });
  }

  show(value) {
    if (this.input.value !== value) this.input.value = value;
  }
}

export class Segments extends Chooser {
  type = "radio";
  label = element("span", { id: uniqueId() });
  input = element("div", { className: "live-segments", role: "radiogroup" });
  node = element("div", { className: "live-field" }, this.label, this.input);

  constructor(slot) {
    super(slot);
    this.input.setAttribute("aria-labelledby", this.label.id);
    this.input.onchange = () =>
      this.set(Array.from(this.input.querySelectorAll(":checked"), (box) => box.value).join());
  }

  option(value, text) {
    const box = element("input", { type: this.type, name: this.label.id, value });
    return element("label", {}, box, element("span", {}, text));
  }

  show(value) {
    for (const box of this.input.querySelectorAll("input"))
      box.checked = value.split(",").includes(box.value);
  }
}

export class Pills extends Segments {
  type = "checkbox";

  constructor(slot) {
    super(slot);
    Object.assign(this.input, { className: "live-segments apart", role: "group" });
  }
}

export class Tabs extends Chooser {
  label = element("span");
  input = element("div", { className: "live-tabs", role: "tablist" });
  node = element("div", {}, this.input);

  option(value, textContent) {
    const onclick = () => {
      this.opening = value;
      this.show(value);
      this.set(value);
    };
    const onkeydown = ({ key, target }) => {
      const { nextSibling, previousSibling } = target;
      const other = { ArrowRight: nextSibling, ArrowLeft: previousSibling }[key];
      other?.focus();
      other?.click();
    };
    return element("button", {
      type: "button",
      role: "tab",
      value,
      textContent,
      onclick,
      onkeydown,
    });
  }

  show(value) {
    for (const tab of this.input.children) {
      tab.ariaSelected = String(tab.value === value);
      tab.tabIndex = tab.value === value || (!value && !tab.previousSibling) ? 0 : -1;
    }
    if (this.opening !== this.spec.value) return; // its contents have not arrived yet
    this.opening = null;
    setTimeout(() => this.slot.node.scrollIntoView({ block: "nearest" }), 50);
  }
}

export class Switch extends Control {
  input = element("input", { type: "checkbox", onchange: () => this.set(`${this.input.checked}`) });
  label = element("span");
  node = element("label", { className: "live-switch" }, this.input, this.label);

  show(value) {
    this.input.checked = value === "true";
  }
}

export class TextBox extends Control {
  input = element("input", { type: "text", id: uniqueId(), spellcheck: false });
  label = element("label", { htmlFor: this.input.id });
  node = element("div", { className: "live-field" }, this.label, this.input);

  constructor(slot) {
    super(slot);
    this.input.autocapitalize = "off";
    this.input.onchange = () => this.set((this.said = this.input.value));
  }

  show(value) {
    this.input.maxLength = this.spec.longest;
    if (value !== this.said) this.input.value = this.said = value; // else they may be typing
  }
}

export class Button {
  node = element("button", { type: "button" });

  constructor(slot) {
    this.node.onclick = () =>
      this.spec.disabled || slot.send({ press: this.spec.name, verb: this.spec.verb });
  }

  // A disabled button can still hold the focus, so that the keyboard keeps its place.
  update(spec) {
    if (spec === this.spec) return;
    const { name, label, help, primary, pressed, disabled, spoken, markup } = (this.spec = spec);
    this.node[markup ? "innerHTML" : "textContent"] = label; // Python has escaped its markup
    Object.assign(this.node, { title: help, ariaDisabled: String(disabled) });
    this.node.ariaPressed = pressed === null ? null : String(pressed);
    this.node.ariaLabel = spoken || null;
    this.node.dataset.control = name;
    this.node.classList.toggle("primary", primary);
  }
}

export class Entry {
  input = element("input", { type: "text", spellcheck: false, autocomplete: "off", maxLength: 20 });
  prompt = element("span");
  field = element("label", { className: "live-field" }, this.prompt, this.input);
  button = element("button", { type: "submit" });
  node = element("form", { className: "live-entry" }, this.field, this.button);

  constructor(slot) {
    this.input.autocapitalize = "characters";
    this.node.onsubmit = (event) => {
      event.preventDefault();
      slot.send({ press: this.name, verb: this.input.value });
    };
  }

  update({ name, prompt, label }) {
    [this.name, this.prompt.textContent, this.button.textContent] = [name, prompt, label];
  }
}

export class Reset {
  node = element("button", { type: "button", className: "quiet", textContent: "Reset" });

  constructor(slot) {
    this.node.onclick = () => slot.send({ reset: slot.stage.address.place.opened });
  }

  update() {}
}
