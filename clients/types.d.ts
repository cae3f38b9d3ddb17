// The API's shapes under short names. `npm run check` generates openapi.d.ts from schema/openapi.json.
import type { components } from "./openapi.js";

type Shapes = components["schemas"];

export type Action = Shapes["Action"];
export type Actor = Player | Obstacle;
export type Bet = Shapes["Bet"];
export type Card = Shapes["Card"];
export type Conflict = Shapes["Conflict"];
export type Die = Shapes["Die"];
export type Hand = Shapes["Hand"];
export type Injury = Shapes["Injury"];
export type Limb = Shapes["Limb"];
export type Member = Shapes["Member"];
export type Move = Shapes["Move"];
export type MoveEvent = Shapes["MoveEvent"];
export type MoveName = Shapes["MoveName"];
export type NewSession = Shapes["NewSession"];
export type Obstacle = Shapes["Obstacle"];
export type Pairing = Shapes["Pairing"];
export type PairingCode = Shapes["PairingCode"];
export type Player = Shapes["Player"];
export type PreparedScene = Shapes["PreparedScene"];
export type Presence = { playerIds: string[]; tokenIds: string[] | null }; // GraphQL alone has it.
export type Rating = Shapes["Rating"];
export type Recap = Shapes["Recap"];
export type Scene = Shapes["Scene"];
export type Session = Shapes["Session"];
export type Side = Shapes["Side"];
export type Stack = Shapes["Stack"];
export type TokenInfo = Shapes["TokenInfo"];
export type Viewer = Shapes["Viewer"];

/** What a move answers with. Only moves that seat a player or make a token have more than `move` and `session`. */
export type MoveAnswer = Partial<Shapes["Seat"]>;
