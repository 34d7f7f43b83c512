// Lays streamlit-drawable-canvas over the pad, at the pad's size.
//
// It shows only the stroke in hand. Its own store of strokes would differ from what the models read
// after a Clear or a dropped connection, and its toolbar would undo them behind Python's back.

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  .dc-toolbar { display: none !important }
  .dc-canvas { outline: none }
  .lower-canvas { opacity: 0 }`);

export function coverWithCanvas(pad) {
  if (!pad || "surface" in pad.dataset) return;
  pad.dataset.surface = "";
  const restyle = () => {
    const root = pad.querySelector(".st-key-canvas .stBidiComponent div div")?.shadowRoot;
    if (root) root.adoptedStyleSheets = [sheet];
    pad.style.setProperty("--stretch", pad.clientWidth / 320);
  };
  new ResizeObserver(restyle).observe(pad);
  for (const type of ["pointerover", "pointerdown"]) pad.addEventListener(type, restyle, true);
}
