import type { Client } from "../client/client.js";
import type { Actor, AnswerTo, Moves, PairingCode, Session, Viewer } from "../types.js";
import type { Child } from "../view/dom.js";
import type { Form } from "./forms/form.js";
import type { FormState } from "./forms/state.js";
import type { MoveLog } from "./move-log.js";

/** Where the links that a dealer has made are remembered, as the server cannot show a token twice. */
export interface Keyring {
  get(tokenId: string): string | undefined;
  set(tokenId: string, token: string): unknown;
}

/** What one person has chosen on their screen. */
export interface Screen {
  tab: string;
  actingFor: string | null;
  /** Whose turn `actingFor` last followed. Undefined until the first drawing. */
  followed?: string | null;
  /** When a move last took `actingFor` to another actor. */
  passedAt: number;
  /** The keys of the folds that are open. */
  unfolded: Set<string>;
  /** The prepared scene whose private notes are showing, and the version at which they were asked for. */
  notes: { id: string; version: number } | null;
  peeking: boolean;
  recapSeen: number;
  /** What the story is open at: an evening, or 0 for the campaign. Null follows the latest. */
  evening: number | null;
  copied: string | null;
  /** Something to say that belongs to no form. */
  notice: { text: string; kind: "refusal" | "success"; about?: "invite" } | null;
  /** The pairing code that was made last. */
  code: (PairingCode & { whom: string }) | null;
  /** The id of the link that has just taken another's place. */
  replacement: string | null;
  /** Whether the last part of the Share tab is unfolded. */
  sharingMore: boolean;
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
  log: MoveLog;
  keyring: Keyring;
  /** The address for a link that is used on this computer, such as the overlay's. */
  publicUrl: string;
  /** The address for a link that goes to another device. */
  networkUrl: string;
  /** How the service's tunnel stands, if it has one. */
  tunnel: "CONNECTING" | "OPEN" | "CLOSED" | null;
  /** Has the host page keep a token in place of this screen's own. Null if it cannot. */
  keepToken: ((token: string, tokenId: string) => unknown) | null;
  screen: Screen;
  forms: Map<string, FormState>;
  /** The latest value that `load` has fetched for `key`. It is fetched again whenever `tag` changes. */
  fetched<T>(key: string, tag: string, load: () => Promise<T>): T | undefined;
  redraw(): void;
  /** Goes to a tab, and folds away the secrets of the one before. */
  show(tab: string): void;
  /** Shows a sentence above the moves, for a while. */
  tell(text: string, kind?: "refusal" | "success", about?: "invite"): void;
}

/** The fields of an input, or of each entry of a list. None is optional, so that a form cannot pass for another's. */
export type Fields<Input> = Required<NonNullable<Input> extends (infer Entry)[] ? Entry : NonNullable<Input>>;

/** A name that starts with "_" steers the form, and is left out of the move. */
export type FieldName<Input> = (keyof Input & string) | `_${string}`;

/** Draws the field `name` of a form. */
export type Control<Rest extends unknown[], Drawn = Child[]> = <Input>(
  form: Form<Input>,
  name: NoInfer<FieldName<Input>>,
  label: string,
  ...rest: Rest
) => Drawn;

export type FormOf<Name extends keyof Moves> = Form<Fields<Moves[Name]["input"]>>;

/** Fields that are no move's input. */
// biome-ignore lint/suspicious/noExplicitAny: each field has a type of its own.
export type LooseForm = Form<Record<string, any>>;

/** One or more, of which those that are not strings are left out. */
export type Sentences = Sentence | Sentence[];
export type Sentence = string | false | null | undefined;

export type SentencesByMove = { [Name in keyof Moves]?: OfferOf<Name>["warning"] };

/** An offer of any move, checked against that move's input and answer. */
export type Offer = { [Name in keyof Moves]: OfferOf<Name> }[keyof Moves];

/** An offer, to the code that draws and sends them all alike. */
// biome-ignore lint/suspicious/noExplicitAny: each was checked where it was written.
export type AnyOffer = OfferOf<keyof Moves, any, any>;

/** How a move is offered. Whether it is offered is the server's word, in `legalMoves` and `dealerMoves`. */
export interface OfferOf<
  Name extends keyof Moves,
  Input = Fields<Moves[Name]["input"]>,
  Answer = AnswerTo<Name, true>,
> {
  /** The mutation. */
  move: Name;
  label: string | ((view: View, actor: Actor) => string);
  /** Draws the fields, which fill in `form.input`. Without it the move is a single button. */
  fields?(form: Form<Input>, view: View, actor: Actor): Child;
  /** The submit button's words, or false if the fields bring their own buttons. */
  submit?: string | false | ((input: Partial<Input>, actor: Actor, view: View) => string);
  /** Input that is not asked for. */
  input?: Partial<Input>;
  /** Tells it from other offers of the same move. */
  key?: string;
  /** The id of the prepared scene, player or link that it is offered for. */
  owner?: string;
  /** What its draft belongs to, and what the move is meant for. When that changes, the draft is set aside. */
  about?(view: View, actor: Actor): string | undefined;
  /** Offers that share this are ways to take one step, so only one of them is open at a time. */
  oneOf?: string;
  /** Its fields hold private notes, so it folds when the dealer leaves it. */
  secret?: boolean;
  /** Whether this is the obvious next step, and so starts open. */
  leads?(view: View, actor: Actor): unknown;
  /** Whether it is of any use here, for a move that is legal. */
  useful?(view: View, actor: Actor): unknown;
  /** A reason of this offer's own to ask first. What the move destroys belongs in `moves/losses.js`. */
  warning?(view: View, input: Partial<Input>, actor: Actor): Sentences;
  /** A refusal that the player may overrule, and the input that does so. */
  overrule?: { code: string; label: string; input: Partial<Input> };
  /** What must be done first, once any question has been answered. If it fails, the move is not made. */
  before?(view: View): unknown;
  done?(answer: Answer, view: View): unknown;
}
