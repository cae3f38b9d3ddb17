// What this module adds to Foundry, and what it uses of Dice So Nice.
import type { Client } from "../client/client.js";
import type { Die, Move, Session } from "../types.js";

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

/** `tab` is a random name for the tab that asked. */
export type Call = { type: "unpaired"; tab: string } | { type: "dealing" };
export type Offer = { tab: string; code: string };

export interface Api {
  open(): Promise<void>;
  move: Client["move"];
  read: Client["read"];
  readonly session: Session | null;
}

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
  }
  interface FlagConfig {
    ChatMessage: { stakehouse: { moveId: string; actorId: string | null; dice: Die[] } };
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
