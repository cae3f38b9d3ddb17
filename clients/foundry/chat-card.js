// A settled action as one chat card. Foundry strips SVG from a message, and the module gives its page no style sheet,
// so the cards and chips are text with inline styles. They still show once the module is gone.
/** @import { Card, MoveEvent } from "../types.js" */
/** @import { Hands } from "./hands.js" */
import { RANKS } from "../pieces/cards.js";
import { spoken } from "../view/words.js";
import { inert } from "./markup.js";
import { say } from "./words.js";

// The selector after each keeps a phone from drawing it as an emoji.
const SUITS = { HEARTS: "♥\ufe0e", DIAMONDS: "♦\ufe0e", SPADES: "♠\ufe0e", CLUBS: "♣\ufe0e" };

/** @type {Record<string, { sign: string, colour: string }>} */
const CHIPS = {
  BET_WON: { sign: "+", colour: "#8a6100" },
  BET_PUSHED: { sign: "=", colour: "#4b5563" },
  BET_LOST: { sign: "−", colour: "#a3241c" },
};

const STYLES = {
  felt: "padding:4px 10px;border-radius:8px;background:#14432f;color:#f6f1e4",
  bet: "display:flex;align-items:center;gap:8px;padding:6px 0;border-top:1px solid #ffffff26",
  line: "margin:4px 0;color:inherit",
  hand: "display:flex;flex-wrap:wrap;gap:3px",
  card: "width:26px;padding:3px 0;border-radius:4px;background:#fffdf7;font:700 15px/16px Georgia,serif;text-align:center",
  chip: "flex:none;box-sizing:border-box;min-width:40px;border:3px dashed #fbf5e6;border-radius:20px;color:#fff;font:700 14px/34px sans-serif;text-align:center",
};

/** @param {MoveEvent} event */
export const settlesABet = ({ kind }) => kind in CHIPS;

/** @param {Card} card */
function playingCard({ rank, suit }) {
  const style = `${STYLES.card};color:${suit === "HEARTS" || suit === "DIAMONDS" ? "#c1252d" : "#1b1c22"}`;
  const label = `${spoken(rank)} of ${spoken(suit)}`;
  const [index] = RANKS[rank];
  return `<span role="img" aria-label="${label}" style="${style}">${index}<br>${SUITS[suit]}</span>`;
}

/** @param {Card[]} cards */
const hand = (cards) => `<div style="${STYLES.hand}">${cards.map(playingCard).join("")}</div>`;

/** @param {string} text */
const line = (text) => `<p style="${STYLES.line}">${inert(text)}</p>`;

/**
 * @param {MoveEvent} event
 * @param {Hands} hands
 */
function bet({ kind, actorId, chips, effortDelta, summary }, hands) {
  const [{ sign, colour }, cards] = [CHIPS[kind], hands.get(actorId)];
  const told = `<div style="flex:1;min-width:0">${cards ? hand(cards) : ""}${line(summary)}</div>`;
  const chip = `<b style="${STYLES.chip};background:${colour}">${sign}${chips ?? effortDelta}</b>`;
  return `<div style="${STYLES.bet}">${told}${chip}</div>`;
}

/**
 * @param {MoveEvent[]} story
 * @param {Hands} hands
 */
export function chatCard(story, hands) {
  const dealers = hands.get(null);
  const heading = dealers
    ? `<div style="${STYLES.bet};border:0">${hand(dealers)}<b>${say("Card.Dealer")}</b></div>`
    : "";
  const rows = story.map((event) => (settlesABet(event) ? bet(event, hands) : line(event.summary)));
  return `<div class="stakehouse-card" style="${STYLES.felt}">${heading}${rows.join("")}</div>`;
}
