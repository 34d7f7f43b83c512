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
