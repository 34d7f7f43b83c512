// Buttons that download a figure as a picture.

import { loadPlotly } from "./chart.js";
import { Value, element } from "./values.js";

export class Save {
  node = element(
    "div",
    { className: "live-save" },
    ...["png", "svg"].map((format) => this.#button(format)),
  );

  constructor(view) {
    this.view = view;
  }

  update(spec) {
    this.filename = spec.file;
    this.figure = new Value(spec.figure, this.view);
  }

  draw() {}

  #button(format) {
    const onclick = async () => {
      const options = { format, width: 800, height: 560, scale: format === "png" ? 2 : 1 };
      const href = await (await loadPlotly()).toImage(this.figure.now(), options);
      // Plotly's own download clicks on the page, which would close the panel around this button.
      element("a", { href, download: `${this.filename}.${format}` }).click();
    };
    return element("button", { type: "button", textContent: format.toUpperCase(), onclick });
  }
}
