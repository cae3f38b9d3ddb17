/** @import { Actor } from "../../types.js" */
/** @import { View } from "../view.js" */
import { h } from "../../view/dom.js";
import { actorOf, actorsOf } from "../../view/words.js";
import { fold } from "../folds.js";
import { hint } from "../forms/fields.js";
import { offered } from "../forms/offers.js";
import { members, playsConflicts } from "../moves/common.js";
import { CONTENDING } from "../moves/conflicts.js";
import { DEALING } from "../moves/dealing.js";
import { KEEPING_A_SHEET, NARRATING } from "../moves/sheets.js";
import { WAGERING } from "../moves/wagers.js";
import { privateNotes } from "./prepare.js";
import { invitation } from "./share.js";
import { sheetOf } from "./sheet.js";
import { awaited, isMine } from "./situation.js";
import { previously, storyPanel } from "./story.js";

/** @param {View} view @param {Actor} actor */
function movesOf(view, actor) {
  // `legalMoves` speaks for the actor's own player. The server takes these two from a dealer at any time.
  const dead = "status" in actor && actor.status === "DEAD";
  const dealers = view.dealing ? ["UPDATE_SHEET", ...(dead ? ["NEW_CHARACTER"] : [])] : [];
  const games = view.session.scene?.conflict ? [...CONTENDING, ...WAGERING] : [...WAGERING, ...CONTENDING];
  const narrating = view.dealing && actor.id !== view.me.playerId ? [{ ...NARRATING, leads: undefined }] : [];
  const offers = [...games, ...KEEPING_A_SHEET, ...narrating];
  const title = actor.id === view.me.playerId ? "Your sheet" : `${actor.name}'s sheet`;
  return [
    offered(view, offers, { actor, legal: [...actor.legalMoves, ...dealers] }),
    fold(view, `sheet ${actor.id}`, title, () => sheetOf(view, actor)),
  ];
}

/** @param {View} view */
function ownMoves(view) {
  const { session, me } = view;
  const played = members(view).filter((member) => member.playedById === me.playerId && member.actorId !== me.playerId);
  return [...played.map(({ actorId }) => actorId), me.playerId].map((id) => {
    const actor = actorOf(session, id);
    return (
      actor && h(".seated", { key: id }, played.length > 0 && h("h3", null, `As ${actor.name}`), movesOf(view, actor))
    );
  });
}

/** "Play for" goes with the turn, but never away from something half typed. @param {View} view */
function followTheTurn(view) {
  const { screen, forms, hosting, me } = view;
  const who = awaited(view);
  const due = who && who !== me.playerId && (hosting || isMine(view, who)) ? who : null;
  const typing = [...forms.values()].some(({ actorId, typed }) => typed && actorId === screen.actingFor);
  if (due !== screen.followed && !typing) screen.actingFor = screen.followed = due;
}

/** @param {View} view */
function playingForOthers(view) {
  const { session, screen, me } = view;
  const others = (playsConflicts(view) ? actorsOf(session) : session.players).filter(({ id }) => id !== me.playerId);
  followTheTurn(view);
  const actor = actorOf(session, screen.actingFor);
  /** @param {Actor} other */
  function choose(other) {
    screen.actingFor = other === actor ? null : other.id;
    view.redraw();
  }
  return (
    others.length > 0 &&
    h(
      "section.playing-for",
      { "aria-label": "Play for someone" },
      h("h3", null, "Play for"),
      h(
        ".choices.loose",
        null,
        others.map((other) =>
          h(
            "button.choice",
            { key: other.id, "aria-pressed": other === actor, onclick: () => choose(other) },
            other.name,
          ),
        ),
      ),
      actor && movesOf(view, actor),
    )
  );
}

/** @param {View} view */
export function playPanel(view) {
  const { session, me, dealing, hosting } = view;
  const plan = session.preparation?.onTable;
  return [
    previously(view),
    hosting && !session.scene && invitation(view),
    me.playerId && ownMoves(view),
    dealing && [
      me.playerId && h("h3", null, "As the dealer"),
      offered(view, DEALING, { legal: session.dealerMoves }),
      plan && privateNotes(view, plan),
      playingForOthers(view),
    ],
    !me.playerId && !dealing && hint("You are watching."),
    !dealing && fold(view, "story", "The story so far", () => storyPanel(view)),
  ];
}
