// Scrolling a move into view: the one that the table waits for, one that has just been opened,
// and any part that asks with a "reveal" event.

const STILL_WRITING_MS = 20_000;

/** The form that this screen should fill in next, or the button that leads to it. @param {Element} page */
const nextMove = (page) =>
  page.querySelector('.moves[aria-label="Play"] :is(.missed-turn, .offer.leads)') ??
  page.querySelector(".turn .offer.open");

/** How much of the top of a scrolling area the bar covers. @param {Element} area */
function covered(area) {
  const bar = area.querySelector(".situation");
  return bar && getComputedStyle(bar).position === "sticky" ? bar.getBoundingClientRect().height : 0;
}

/**
 * How far one scrolling area must move to show a part of it, or its start if it is too long.
 * @param {Element} area
 * @param {Element} part
 * @param {Element} [start] Something above it that must show too.
 */
function distance(area, part, start = part) {
  const [room, box] = [area.getBoundingClientRect(), part.getBoundingClientRect()];
  const [above, below] = [start.getBoundingClientRect().top - room.top - covered(area), box.bottom - room.bottom];
  // It goes as low as it can, which leaves the most of the felt in view.
  return above > -1 && below < 1 ? 0 : Math.min(above, below + 4);
}

/** @type {WeakSet<object>} */
const revealedFor = new WeakSet();

/**
 * For a `ref`, which is called at every drawing.
 * @param {Element} part
 * @param {object} [occasion] What it is revealed for, if the same element may be revealed again.
 */
export function revealOnce(part, occasion = part) {
  if (revealedFor.has(occasion)) return;
  revealedFor.add(occasion);
  // By then the drawing is over, and nothing else scrolls.
  queueMicrotask(() => part.dispatchEvent(new Event("reveal", { bubbles: true })));
}

/** Follows one page's drawings. It never scrolls the page around the table, as `scrollIntoView` would. */
export class AwaitedMove {
  #page;
  /** @type {Element | null} */
  #shown = null;
  /** @type {{ target: Element, time: number } | null} */
  #touch = null;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.#page = page;
    const touched = (/** @type {any} */ { target }) => {
      this.#touch = { target, time: Date.now() };
    };
    for (const name of ["click", "input"]) page.addEventListener(name, touched, { capture: true });
    page.addEventListener("click", (/** @type {any} */ { target }) => {
      const opened = target.closest('.moves .opener[aria-expanded="true"]')?.parentElement;
      if (opened) this.#reveal(opened);
    });
    page.addEventListener("reveal", (/** @type {any} */ { target }) => this.#reveal(target));
  }

  /** Whether the move is still where it was put. Ask before a drawing. */
  get inView() {
    const move = this.#shown;
    return Boolean(move?.isConnected && this.#areas().every((area) => Math.abs(distance(area, move)) < 1));
  }

  /**
   * Makes a drawing, and leaves the field that is being written in where it was on the screen.
   * @param {() => void} draw
   */
  aroundTheWriter(draw) {
    const field = this.#draft?.querySelector(":is(input, textarea):focus");
    const top = field?.getBoundingClientRect().top ?? 0;
    draw();
    if (!field?.isConnected) return;
    for (const area of this.#areas()) {
      if (area.contains(field)) area.scrollTop += Math.round(field.getBoundingClientRect().top - top);
    }
  }

  /** The form that is being written in. */
  get #draft() {
    const { target, time = 0 } = this.#touch ?? {};
    return Date.now() - time < STILL_WRITING_MS ? target?.closest(".offer:has(.discard)") : null;
  }

  /**
   * After each drawing. A new move is shown once, and not while something else is being written.
   * @param {boolean} awaited Whether the table is waiting for this screen.
   * @param {boolean} watched Whether the table has moved while the last one was in view. It then stays in view,
   *   or gives way to the felt.
   */
  follow(awaited, watched) {
    this.#page.style.scrollPaddingTop = `${covered(this.#page) + 4}px`; // For the browser's own scrolling.
    const move = awaited && !this.#page.hidden ? nextMove(this.#page) : null;
    const draft = this.#draft;
    if (draft?.isConnected && (draft !== move || move !== this.#shown)) {
      if (!move) this.#shown = null; // So that it is shown afresh if it is awaited again.
      return;
    }
    const fresh = move ? move !== this.#shown : watched && !this.#shown?.isConnected;
    if (fresh) for (const area of this.#areas()) area.scrollTop = 0;
    if (move && (fresh || watched)) this.#reveal(move);
    this.#shown = move;
  }

  /** The awaited move stays where it is, until it is asked for or another takes its place. */
  showTheFelt() {
    if (this.#draft?.isConnected) return;
    for (const area of [this.#page, ...this.#page.querySelectorAll(".felt")]) area.scrollTop = 0;
  }

  /** For someone who asks where their move is. */
  show() {
    const move = nextMove(this.#page);
    if (move) this.#reveal(move);
  }

  /** The moves scroll in a wide window, and the page in a narrow one. */
  #areas() {
    return [...this.#page.querySelectorAll(".moves"), this.#page];
  }

  /** A turn's steps and its other choices come too, as far as there is room, and Surrender always. @param {Element} form */
  #reveal(form) {
    const turn = form.closest(".turn");
    const surrender = turn?.querySelector("[data-move=surrender]:not(.open):has(~ .leads)");
    for (const [part, start] of [[turn ?? form], [form, (form.matches(".leads") && surrender) || form]]) {
      for (const area of this.#areas()) area.scrollTop += distance(area, part, start);
    }
  }
}
