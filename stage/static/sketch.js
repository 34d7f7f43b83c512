// Moves a chart's lines and markers faster than Plotly can redraw them.
//
// Plotly takes 10 to 15 ms a chart, too long for 60 frames a second. So while things move, copies
// of the SVG that it drew take the new positions, and Plotly redraws once they rest. This relies on
// Plotly's SVG and on its axes' `c2p`; a browser test checks that a sketch matches the real thing.

const FAR = 1e6; // pixels

export class Sketch {
  copies = new Map(); // from Plotly's own group for a trace

  constructor(plot) {
    this.plot = plot;
  }

  // Returns false if only Plotly can draw this trace.
  move({ uid, type, mode, fill, marker, line, x, y }) {
    const original = this.plot.querySelector(`.trace${uid}`);
    if (type !== "scatter" || !original || marker?.angleref || line?.shape) return false;
    const copy = this.copies.get(original) ?? this.#copy(original);
    const { xaxis, yaxis } = this.plot._fullLayout;
    const places = Array.from(x, (_, i) => [pixel(xaxis, x[i]), pixel(yaxis, y[i])]);
    const visible = places.filter(isDrawn);
    if (mode.includes("lines")) {
      const [path, ...others] = copy.querySelectorAll(".js-line");
      if (!path) return false;
      others.forEach((other) => other.remove());
      const command = (place, i) =>
        isDrawn(place) ? (isDrawn(places[i - 1]) ? "L" : "M") + place : "";
      const outline = places.map(command).join("");
      path.setAttribute("d", outline);
      if (fill) copy.querySelector(".js-fill")?.setAttribute("d", outline);
    }
    if (mode.includes("text")) return false;
    if (mode.includes("markers")) {
      const points = [...copy.querySelectorAll(".point")];
      if (!points.length) return !visible.length;
      while (points.length < visible.length)
        points.push(points[0].parentNode.appendChild(points[0].cloneNode()));
      points.forEach((point, i) =>
        point.setAttribute("transform", `translate(${visible[i] ?? [FAR, FAR]})`),
      );
    }
    return true;
  }

  repaint(sources) {
    const images = this.plot.querySelectorAll(".imagelayer image");
    images.forEach((image, i) =>
      image.setAttributeNS("http://www.w3.org/1999/xlink", "href", sources[i]),
    );
    return images.length === sources.length;
  }

  clear() {
    this.copies.forEach((copy, original) => {
      copy.remove();
      original.style.display = "";
    });
    this.copies.clear();
  }

  #copy(original) {
    const copy = original.cloneNode(true);
    copy.setAttribute("class", "trace sketch");
    original.after(copy);
    original.style.display = "none";
    this.copies.set(original, copy);
    return copy;
  }
}

const isDrawn = (place) => place !== undefined && !place.some(Number.isNaN);
const pixel = (axis, value) => Math.max(-FAR, Math.min(axis.c2p(value ?? NaN) ?? NaN, FAR));
