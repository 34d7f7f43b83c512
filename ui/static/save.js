// Buttons that download a figure as a picture.

import { cameraOf, loadPlotly } from "./chart.js";
import { download, element } from "./dom.js";
import { Pieces, Value } from "./values.js";

export function saveButtons({ name, file, figure: json }) {
  const node = element("div", { className: "live-slot live-save" });
  for (const format of ["png", "svg"]) {
    const onclick = async () => {
      const [message, pieces] = [JSON.parse(json), new Pieces()];
      pieces.receive(message);
      const look = { scale: 1, style: getComputedStyle(node) };
      const figure = new Value(pieces.link(message.root)).now(look);
      // A 3-D chart is saved as it has been turned.
      if (figure.layout.scene)
        figure.layout.scene.camera = cameraOf(plotOf(name)) ?? figure.layout.scene.camera;
      const options = { format, width: 800, height: 560, scale: format === "png" ? 2 : 1 };
      // Plotly's own download clicks on the page, which would close the panel around this button.
      download(`${file}.${format}`, await (await loadPlotly()).toImage(figure, options));
    };
    node.append(element("button", { type: "button", textContent: format.toUpperCase(), onclick }));
  }
  return node;
}

function plotOf(name) {
  const chart = [...document.querySelectorAll(".live-chart")].find((c) => c.ariaLabel === name);
  return chart?.firstChild;
}
