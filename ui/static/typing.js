// Streamlit hears of a text area only when it is left. In the editor, a pause is enough.

const PAUSE_MS = 700;
const STORED = ".st-key-editor :not([class*=st-key-whole]) > .stTextArea textarea";

let timer;
document.addEventListener("input", ({ target }) => {
  if (!target.matches(STORED)) return;
  clearTimeout(timer);
  const send = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
  timer = setTimeout(() => target.dispatchEvent(send), PAUSE_MS);
});
