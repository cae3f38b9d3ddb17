/** @import { Card, Hand } from "../types.js" */
import { h } from "../view/dom.js";
import { spoken } from "../view/words.js";

// Each suit fits a box from -10 to 10.
const SUITS = {
  HEARTS: "M0 10C-3 5-9.5 1-9.5-4.5a4.9 4.9 0 0 1 9.5-1.7 4.9 4.9 0 0 1 9.5 1.7C9.5 1 3 5 0 10z",
  DIAMONDS: "M0-10.5Q3.5-4.5 8 0 3.5 4.5 0 10.5-3.5 4.5-8 0-3.5-4.5 0-10.5z",
  SPADES: "M0-10C3-5 9-2 9 2.5a4.3 4.3 0 0 1-8 2.2Q1.3 8 3.5 10h-7Q-1.3 8-1 4.7a4.3 4.3 0 0 1-8-2.2C-9-2-3-5 0-10z",
  CLUBS: "M-3-2a4.6 4.6 0 1 1 6 0 4.6 4.6 0 1 1-2 6.4Q1.3 8 3.5 10h-7Q-1.3 8-1 4.4A4.6 4.6 0 1 1-3-2z",
};

/** @param {number[]} rows */
const pairs = (...rows) =>
  rows.flatMap((y) => [
    [-1, y],
    [1, y],
  ]);

/** @type {Record<Card["rank"], [string, number[][]?]>} Each rank's index, and its pips from -1 to 1. */
// biome-ignore format: a rank to a line
export const RANKS = {
  ACE: ["A"],
  TWO: ["2", [[0, -1], [0, 1]]],
  THREE: ["3", [[0, -1], [0, 0], [0, 1]]],
  FOUR: ["4", pairs(-1, 1)],
  FIVE: ["5", [...pairs(-1, 1), [0, 0]]],
  SIX: ["6", pairs(-1, 0, 1)],
  SEVEN: ["7", [...pairs(-1, 0, 1), [0, -0.5]]],
  EIGHT: ["8", [...pairs(-1, 0, 1), [0, -0.5], [0, 0.5]]],
  NINE: ["9", [...pairs(-1, -0.33, 0.33, 1), [0, 0]]],
  TEN: ["10", [...pairs(-1, -0.33, 0.33, 1), [0, -0.66], [0, 0.66]]],
  JACK: ["J"],
  QUEEN: ["Q"],
  KING: ["K"],
};

/** @type {Record<string, string>} */
const HEADWEAR = {
  JACK: "M-11-6q1-13 12-13 6 0 9 4l4-9q2 10-3 18z",
  QUEEN: "M-10-6l-3-14q5 6 8 5l5-9 5 9q3 1 8-5l-3 14z",
  KING: "M-11-6l-2-16 7 7 4-5v-2h-2v-3h2v-2h4v2h2v3h-2v2l4 5 7-7-2 16z",
};

/**
 * @param {Card["suit"]} suit
 * @param {string} transform
 */
const pip = (suit, transform) => h("path", { d: SUITS[suit], transform });

/** @param {Card} card */
function middle({ rank, suit }) {
  const pips = RANKS[rank][1];
  if (pips) return pips.map(([x, y]) => pip(suit, `translate(${x * 9.5} ${y * 27}) scale(${y > 0 ? -0.68 : 0.68})`));
  if (rank === "ACE") return pip(suit, "scale(1.9)");
  return [
    h("rect.card-court", { x: -16, y: -33, width: 32, height: 66, rx: 2 }),
    h("path.card-crown", { d: HEADWEAR[rank] }),
    pip(suit, "translate(0 13) scale(1.2)"),
  ];
}

/** @param {Card} card */
function face(card) {
  const [index] = RANKS[card.rank];
  const corner = (/** @type {number} */ turn) =>
    h(
      "g",
      { transform: `rotate(${turn})` },
      h("text", { x: -25, y: -29, textLength: index === "10" ? 16 : null, lengthAdjust: "spacingAndGlyphs" }, index),
      pip(card.suit, "translate(-25 -19) scale(.6)"),
    );
  return [corner(0), corner(180), middle(card)];
}

const back = () => [
  h("rect.card-back", { x: -30, y: -44, width: 60, height: 88, rx: 3 }),
  h("rect.card-back-line", { x: -26, y: -40, width: 52, height: 80, rx: 2 }),
  [-24, -12, 0, 12, 24].map((y) => h("path.card-back-line", { d: `M-19 ${y}l19-12 19 12-19 12z` })),
];

/**
 * A playing card, face down if it is null. Size it with `--card-size` (its width).
 * @param {Card | null} card
 * @param {number} [place]
 */
export function playingCard(card, place = 0) {
  const label = card ? `${spoken(card.rank)} of ${spoken(card.suit)}` : "a card face down";
  return h(
    "svg.card",
    {
      key: `${place} ${label}`,
      class: { red: card?.suit === "HEARTS" || card?.suit === "DIAMONDS" },
      viewBox: "-35 -49 70 98",
      role: "img",
      "aria-label": label,
    },
    h("rect.card-paper", { x: -34.5, y: -48.5, width: 69, height: 97, rx: 6 }),
    card ? face(card) : back(),
  );
}

/** @param {{ cards: Hand["cards"], value: number | null }} hand A null value is not shown. */
export const hand = ({ cards, value }) =>
  h(
    "span.hand",
    null,
    h("span.hand-cards", null, cards.map(playingCard)),
    value !== null && h("span.hand-value", { class: { bust: value > 21 } }, value),
  );
