/// <reference types="chrome" />

/** What the panel asks of content.js. */
export type Question = { ask: "campaign" } | { ask: "post"; line: string } | { ask: "mark"; troubled: boolean };

export interface Answers {
  /** Null until the game has loaded. */
  campaign: string | null;
  /** Whether there was a chat to post in. */
  post: boolean;
  mark: null;
}
