"""Conditions that several moves share."""

from collections.abc import Sequence, Sized
from typing import TypeVar

from stakehouse.rules.base.refusals import Code, Refusal
from stakehouse.rules.state.actions import Action, ActionStatus
from stakehouse.rules.state.actors import Actor, Player, PlayerStatus
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.scenes import Scene, SceneKind, SceneStatus
from stakehouse.rules.state.stacks import Stack

T = TypeVar("T")


def some(things: Sized, noun: str) -> None:
    if not things:
        raise Refusal(Code.NOT_FOUND, f"There is no {noun} to do that with.")


def the_only(things: Sequence[T], plural: str, field: str) -> T:
    """What is meant when an id is left out. There is at least one."""
    if len(things) > 1:
        raise Refusal(Code.INVALID_INPUT, f"There are several {plural}. Choose one.", field)
    return things[0]


def unfinished_scene(game: Game) -> Scene:
    if not game.scene or game.scene.status is SceneStatus.ENDED:
        raise Refusal(Code.WRONG_PHASE, "No scene is under way. The dealer opens one first.")
    return game.scene


def active_wager(game: Game) -> Scene:
    scene = unfinished_scene(game)
    if scene.kind is not SceneKind.WAGER:
        raise Refusal(Code.WRONG_PHASE, "This scene has no chips at stake. That needs a wager scene.")
    if scene.status is SceneStatus.GATHERING:
        raise Refusal(Code.WRONG_PHASE, "There are no stakes yet. The dealer places them first.")
    if scene.status is SceneStatus.CLEARED:
        raise Refusal(Code.WRONG_PHASE, "The stakes are cleared. Play on in words until the next scene.")
    return scene


def no_scene_in_progress(game: Game) -> None:
    if game.scene and game.scene.in_progress:
        raise Refusal(Code.SCENE_IN_PROGRESS, f"“{game.scene.title}” is still being played. End it first.")


def no_open_action(game: Game) -> None:
    if game.open_action:
        raise Refusal(Code.EXCHANGE_OPEN, "There are bets on the table. The dealer settles them first.")


def no_cards_out(game: Game) -> None:
    action = game.open_action
    if action and action.status is not ActionStatus.BETTING:
        raise Refusal(Code.WRONG_PHASE, "The cards are out. Wait until this action is settled.")


def bets_without_cards(game: Game, purpose: str) -> Action:
    if not (action := game.open_action):
        raise Refusal(Code.WRONG_PHASE, f"There are no bets to {purpose}. Wait for a player to bet.")
    no_cards_out(game)
    return action


def no_activity_yet(scene: Scene, player: Player) -> None:
    if scene.activity_of(player.id):
        raise Refusal(
            Code.ALREADY_ACTED, f"{player.name} has used this downtime. Each player does one thing."
        )


def no_open_bet(game: Game, player: Player) -> None:
    if game.open_bet(player):
        raise Refusal(Code.EXCHANGE_OPEN, f"{player.name} has a bet on the table. It must be settled first.")


def on_team(actor: Actor) -> Player:
    if not isinstance(actor, Player):
        raise Refusal(Code.OUT_OF_SCENE, f"{actor.name} is an obstacle. Only the team can do that.")
    if actor.status is PlayerStatus.AWAY:
        raise Refusal(Code.OUT_OF_SCENE, f"{actor.name} is away. Come back to the table first.")
    if actor.status is PlayerStatus.DEAD:
        raise Refusal(Code.OUT_OF_SCENE, f"{actor.name}'s character is dead. Make a new one first.")
    return actor


def not_surrendered(scene: Scene, actor: Actor) -> None:
    if scene.surrender_of(actor.id):
        raise Refusal(Code.OUT_OF_SCENE, f"{actor.name} has surrendered, and is out until the next scene.")


def in_scene(scene: Scene, actor: Actor) -> Player:
    not_surrendered(scene, actor)
    return on_team(actor)


def living(player: Player) -> Player:
    if player.status is PlayerStatus.DEAD:
        raise Refusal(Code.WRONG_PHASE, f"{player.name}'s character is dead. Make a new one first.")
    return player


def free_to_leave(game: Game, player: Player) -> None:
    no_open_bet(game, player)
    conflict = game.active_conflict
    if conflict and any(m.played_by_id == player.id and not m.surrendered for m in conflict.members):
        raise Refusal(
            Code.SCENE_IN_PROGRESS, f"{player.name} is in the conflict. They surrender first, or it ends."
        )


def only_stack(game: Game, field: str = "stackId", hint: str = "") -> Stack:
    if not game.stacks:
        raise Refusal(Code.INVALID_INPUT, "The table has no stack. Add one first.", field, hint)
    if len(game.stacks) > 1:
        raise Refusal(Code.INVALID_INPUT, "There are several stacks. Choose one.", field, hint)
    return game.stacks[0]
