// WebKit paints nothing while it reads even an inline picture, so one that changes with every frame
// would never be seen. What is on the screen therefore stays until its successor has been read.

const PICTURE = /data:image\/png;base64,[\w+/=]+/g;

const load = (src) =>
  new Promise((done) => {
    const image = new Image();
    Object.assign(image, { onload: () => done(image), onerror: done, src });
    queueMicrotask(() => image.complete && done(image)); // Chromium has it by now: lose no frame
  });

export class Swap {
  asked = 0;
  shown = 0;

  // `show` puts `text`, with any pictures in it, on the screen. A new arrangement cannot wait.
  async to(text, show, { atOnce }) {
    const turn = ++this.asked;
    const pictures = !atOnce && this.shown && text.match(PICTURE);
    if (pictures) this.held = await Promise.all(pictures.map(load)); // held, they stay cached
    if (turn < this.shown) return;
    this.shown = turn;
    show();
  }
}
