/** Does things late, and in order. It goes by the clock, since a hidden source's timers may be slow. */
export class Delay {
  /** @type {{ at: number, act: () => void }[]} */
  #waiting = [];
  #milliseconds = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** What is already waiting comes sooner or later to match. @param {number} seconds */
  set(seconds) {
    this.#milliseconds = seconds * 1000;
    this.release();
  }

  /** @param {() => void} act */
  hold(act) {
    this.#waiting.push({ at: performance.now(), act });
    this.release();
  }

  /** Does whatever is due. */
  release() {
    clearTimeout(this.#timer);
    while (this.#waiting.length) {
      const early = this.#waiting[0].at + this.#milliseconds - performance.now();
      if (early > 0) {
        this.#timer = setTimeout(() => this.release(), Math.ceil(early));
        return;
      }
      this.#waiting.shift()?.act();
    }
  }
}
