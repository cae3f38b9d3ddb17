import { readToken } from "../client/links.js";

/** @typedef {{ label: string, size: [width: number, height: number] }} Source A size that suits it, in pixels. */
/** @typedef {ReturnType<typeof readOptions>} Options */

/** @type {Record<string, Source>} What covers a whole canvas. The first is the default. */
export const LAYOUTS = {
  full: { label: "Full", size: [1920, 1080] },
  "lower-third": { label: "Lower third", size: [1920, 1080] },
  stakes: { label: "Stakes only", size: [1920, 1080] },
  vertical: { label: "Vertical", size: [1080, 1920] },
};
/** @type {Record<string, Source>} What fills a small source of its own. */
export const PIECES = {
  player: { label: "One player's card", size: [700, 200] },
  stakes: { label: "The stakes chip", size: [300, 300] },
  ticker: { label: "The ticker", size: [1200, 120] },
  previously: { label: "“Previously” card", size: [1280, 720] },
};
export const THEMES = ["felt", "midnight", "parchment"];
export const LONGEST_DELAY = 600;

const SWITCHES = { on: ["on", "1", "true", "yes"], off: ["off", "0", "false", "no"] };

/**
 * What a link's fragment asks for. A mistyped option falls back to its default, since the overlay may be on air.
 * @param {string} fragment
 */
export function readOptions(fragment) {
  const given = new URLSearchParams(fragment.replace(/^#/, ""));
  const text = (/** @type {string} */ name) =>
    given
      .get(name)
      ?.replace(/\\|[\s.,!?)>]+$/g, "")
      .trim() ?? "";
  /** @type {(name: string, choices: string[]) => string | undefined} */
  const oneOf = (name, choices) => choices.find((choice) => choice === text(name).toLowerCase());
  /** @type {(name: string, least: number, most: number) => number | undefined} */
  const between = (name, least, most) => {
    const number = Number.parseFloat(text(name).replace(",", "."));
    return number > 0 ? Math.min(Math.max(number, least), most) : undefined;
  };
  const piece = oneOf("piece", Object.keys(PIECES));
  return {
    token: readToken(text("token")) ?? "",
    piece,
    layout: piece ? undefined : (oneOf("layout", Object.keys(LAYOUTS)) ?? "full"),
    player: text("player"),
    theme: oneOf("theme", THEMES) ?? THEMES[0],
    scale: between("scale", 0.5, 2) ?? 1,
    delay: between("delay", 0, LONGEST_DELAY) ?? 0,
    odds: !oneOf("odds", SWITCHES.off),
    ticker: !oneOf("ticker", SWITCHES.off),
    sound: Boolean(oneOf("sound", SWITCHES.on)),
  };
}

/**
 * The options that make a difference to a layout or a piece, beside the theme and the delay.
 * @param {{ layout?: string, piece?: string }} source
 */
export function optionsFor({ layout, piece }) {
  if (piece) return piece === "player" ? ["player", "odds", "sound"] : [];
  return layout === "stakes" ? ["scale", "sound"] : ["scale", "odds", "ticker", "sound"];
}
