import type { Client } from "../client/client.js";
import type { Actor, Move, MoveAnswer, Session, Viewer } from "../types.js";
import type { Child } from "../view/dom.js";
import type { Form, FormState } from "./forms/form.js";

/** Where the links that a dealer has made are remembered, as the server cannot show a token twice. */
export interface Keyring {
  get(tokenId: string): string | undefined;
  set(tokenId: string, token: string): unknown;
}

/** What one person has chosen on their screen. */
export interface Screen {
  tab: string;
  actingFor: string | null;
  /** Whose turn `actingFor` last followed. */
  followed: string | null;
  /** The keys of the folds that are open. */
  unfolded: Set<string>;
  peeking: boolean;
  recapSeen: number;
  copied: string | null;
  trouble: string | null;
}

/** Everything that drawing the table needs. */
export interface View {
  client: Client;
  session: Session;
  me: Viewer;
  /** Has the dealer's moves. */
  dealing: boolean;
  /** Has the dealer's own token, and so the seating and the links. */
  hosting: boolean;
  log: Move[];
  keyring: Keyring;
  /** The address that links should use. */
  publicUrl: string;
  screen: Screen;
  forms: Map<string, FormState>;
  /** The latest value that `load` has fetched for `key`. It is fetched again whenever `tag` changes. */
  fetched<T>(key: string, tag: string, load: () => Promise<T>): T | undefined;
  redraw(): void;
}

/** How a move is offered. Whether it is offered is the server's word, in `legalMoves` and `dealerMoves`. */
export interface Offer {
  /** The mutation. */
  move: string;
  label: string | ((view: View, actor: Actor) => string);
  /** Draws the fields, which fill in `form.input`. Without it the move is a single button. */
  fields?(form: Form, view: View, actor: Actor): Child;
  /** The submit button's words, or false if the fields bring their own buttons. */
  submit?: string | false | ((input: Form["input"]) => string);
  /** Input that is not asked for. */
  input?: object;
  /** Tells it from other offers of the same move, if its `input` changes and so cannot. */
  key?: string;
  /** What is still to be chosen before it can be sent. */
  lacks?(input: Form["input"]): string | false;
  /** Whether this is the obvious next step, and so starts open. */
  leads?(view: View, actor: Actor): unknown;
  /** Whether it is of any use here, for a move that is legal. */
  useful?(view: View, actor: Actor): unknown;
  /** A reason to ask before making it. */
  warning?(view: View, input: Form["input"]): string | false | null | undefined;
  /** A refusal that the player may overrule, and the input that does so. */
  overrule?: { code: string; label: string; input: object };
  done?(answer: MoveAnswer, view: View): void;
}
