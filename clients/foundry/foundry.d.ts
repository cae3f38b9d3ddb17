// What this module adds to Foundry, and what it uses of Dice So Nice.
import type { Client } from "../client/client.js";
import type { Move, Session } from "../types.js";
import type { ChatLevel } from "../view/chat-levels.js";

/** The table that a world is linked to. */
export interface Link {
  url: string;
  sessionId: string;
  /** A place for each user who is not a GM: a player's id, or "VIEWER". */
  places: Record<string, string>;
}

/** What one browser keeps for one user at one table. */
export interface Keys {
  token?: string;
  /** The place that the world gave the user when the token came. */
  place?: string;
  /** The tokens in a dealer's links, by their ids. */
  links?: Record<string, string>;
}

/** What a seat last took from its user's character. `portraitPath` is what the service made of `img`. */
export interface Taken {
  seatId: string;
  name: string | null;
  img: string | null;
  portraitPath: string | null;
}

/** `tab` is a random name for the tab that asked. */
export type Call = { type: "unpaired"; tab: string } | { type: "dealing" };
export type Offer = { tab: string; code: string };

export interface Api {
  open(): Promise<void>;
  move: Client["move"];
  read: Client["read"];
  readonly session: Session | null;
}

/** Foundry 14's `ChatLog.CHAT_COMMANDS`, which the types for 13 lack. Returning false stops the message. */
export type ChatCommands = Record<
  string,
  { rgx: RegExp; fn(command: string, match: unknown[], ...rest: object[]): unknown }
>;

interface DiceSoNice {
  show(data: { throws: { dice: object[] }[] }, user?: User.Implementation): Promise<boolean>;
}

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }
  interface RequiredModules {
    stakehouse: true;
  }
  interface ModuleConfig {
    stakehouse: { api: Api; flags: { stakehouse: { serviceUrl: string; build: string } } };
  }
  interface SettingConfig {
    "stakehouse.link": Partial<Link>;
    "stakehouse.keys": Record<string, Keys>;
    "stakehouse.chat": ChatLevel;
    "stakehouse.strip": boolean;
  }
  interface FlagConfig {
    ChatMessage: { stakehouse: { moveId: string } };
    JournalEntry: { stakehouse: { sessionId: string } };
    User: {
      stakehouse: { taken: Taken };
      "dice-so-nice": { settings: { visibility?: "all" | "mine" | "none"; onlyShowOwnDice?: boolean } };
    };
  }
  namespace Hooks {
    interface HookConfig {
      "stakehouse.move": (move: Move) => void;
      "stakehouse.session": (session: Session) => void;
    }
  }
}

declare global {
  interface ReadyGame {
    dice3d?: DiceSoNice;
  }
  namespace CONFIG {
    interface Queries {
      "stakehouse.offer": (offer: Offer) => Promise<void>;
    }
  }
}
