// Brings Streamlit's side through an outage, as the channel brings the stage.

const QUIET_MS = 2500;
const UPLOAD_MS = 60_000;

// `rerun` has Streamlit read the address and run the page.
export function watchForOutages(stage, rerun) {
  const app = document.querySelector(".stApp");
  const isDown = () => app.dataset.testConnectionState !== "CONNECTED";
  let [busy, pressed, uploaded] = [0, false, 0]; // when something last happened, and what did

  // Streamlit does not rerun by itself, and until it has, a new session takes no upload.
  new MutationObserver(() => {
    document.documentElement.classList.toggle("streamlit-down", isDown());
    busy = Date.now();
    if (!isDown()) rerun();
  }).observe(app, { attributeFilter: ["data-test-connection-state"] });

  for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"])
    addEventListener(type, () => ([busy, pressed] = [Date.now(), type === "pointerdown"]), true);

  setInterval(() => {
    if (!isDown()) return;
    // Its dialog would stop the stage, which can go on without it.
    document.querySelector("[data-testid=stDialog] button[aria-label=Close]")?.click();
    // It may not try again for a minute. A reload loses nothing.
    if (pressed || !stage.channel.connected || !stage.channel.idle) busy = Date.now();
    if (Date.now() - busy < QUIET_MS) return;
    busy = Infinity;
    location.reload();
  }, 100);

  // An upload is Streamlit's, and is not sent again.
  addEventListener("change", ({ target }) => target.files?.length && (uploaded = Date.now()), true);
  stage.addEventListener("stale", () => (uploaded = 0));
  stage.addEventListener("lost", () => {
    if (Date.now() - uploaded < UPLOAD_MS)
      stage.tellUntilRead("The connection was lost before your file was read. Choose it again.");
    uploaded = 0;
  });
}
