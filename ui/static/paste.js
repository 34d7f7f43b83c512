// Hands a long paste to the file uploader beside its box. Streamlit sends a box's text with every
// message, and closes the connection past 25 MB. The uploader sends it once, and has the limit.

const LONGEST = 100_000; // characters

document.addEventListener("beforeinput", (event) => {
  if (!(event.data?.length > LONGEST && event.target.closest("[class*=st-key-own-text]"))) return;
  event.preventDefault();
  const transfer = new DataTransfer();
  transfer.items.add(new File([event.data], "Pasted table.txt", { type: "text/plain" }));
  const input = document.querySelector("[class*=st-key-own-file] input[type=file]");
  input.files = transfer.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
