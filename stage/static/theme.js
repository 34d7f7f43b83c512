// Runs before all else. Streamlit keeps a chosen theme under each address, and this makes it one.
{
  const [ours, streamlits] = ["chalkboard theme", `stActiveTheme-${location.pathname}-v2`];
  let chosen = new URLSearchParams(location.search).get("theme");
  try {
    const kept = localStorage.getItem(ours);
    if (kept) localStorage.setItem(streamlits, kept);
    chosen ??= JSON.parse(kept)?.toLowerCase();
    let known = localStorage.getItem(streamlits);
    const share = () => {
      const now = localStorage.getItem(streamlits);
      if (now && now !== known) localStorage.setItem(ours, (known = now));
    };
    for (const type of ["pagehide", "restyled"]) addEventListener(type, share);
  } catch {
    // A frame on another site may be refused storage.
  }
  if (chosen) document.documentElement.dataset.theme = chosen;
}

// Streamlit's page would stay blank without `toArray` (Safari 18.4) and the flag `v` (Safari 17).
// Of what `v` adds to `u`, it uses only [A--B], at the start of a pattern.
if (window.__streamlit) {
  Object.getPrototypeOf(Object.getPrototypeOf([].keys())).toArray ??= function () {
    return [...this];
  };
  const older = ([source, flags]) =>
    flags?.includes("v")
      ? [source.replace(/^\[+([^\]]+?)--(.+)\]$/, without), flags.replace("v", "u")]
      : [source, flags];
  const without = (_, kept, others) => `(?![${others.replaceAll("]--", "")}])${kept}`;
  if (!("unicodeSets" in RegExp.prototype))
    window.RegExp = new Proxy(RegExp, {
      apply: (Native, _, given) => Native(...older(given)),
      construct: (Native, given) => new Native(...older(given)),
    });
}
