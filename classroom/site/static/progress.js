// The bar that shows what is being fetched, or that Python is taking its time.

const PATIENCE_MS = 500;
const WORDS = { python: "Loading Python", mnist: "Fetching MNIST’s digits" };

export class Progress {
  node = document.querySelector(".site-progress");

  // Either nothing, or `what` is on its way and what `share` of it has come.
  loading(load) {
    this.load = load;
    this.#show();
  }

  waiting(waits) {
    clearTimeout(this.timer);
    this.slow = false;
    if (waits) this.timer = setTimeout(() => this.#show((this.slow = true)), PATIENCE_MS);
    this.#show();
  }

  end() {
    this.ended = true;
    this.#show();
  }

  #show() {
    const [words, bar] = this.node.children;
    const { what, share } = this.load ?? {};
    this.node.hidden = this.ended || !(what || this.slow);
    const text = `${WORDS[what] ?? "Working it out"}…`;
    if (words.textContent !== text) words.textContent = text;
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
  }
}
