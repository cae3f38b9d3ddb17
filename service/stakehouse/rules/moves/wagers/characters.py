"""A character's body: buying in with it, dying, and starting again."""

from typing import Annotated

from msgspec import Meta

from stakehouse.rules.base import limits
from stakehouse.rules.base.amounts import NameOrBlank, SomeChips, TextOrBlank
from stakehouse.rules.base.prose import count
from stakehouse.rules.base.refusals import Code, Refusal, about
from stakehouse.rules.base.shapes import ActorId, PlayerId, Shape, doc
from stakehouse.rules.context import MoveContext
from stakehouse.rules.move import ActorMove, DealerMove
from stakehouse.rules.state.actors import Actor, Player, PlayerStatus
from stakehouse.rules.state.events import Kind
from stakehouse.rules.state.game import Game
from stakehouse.rules.state.injuries import VITAL, InjuryLevel, Limb
from stakehouse.rules.state.scenes import SceneStatus
from stakehouse.rules.steps import checks
from stakehouse.rules.steps.burnout import empty_pool
from stakehouse.rules.steps.wounds import bury, injure, set_level


class InjuryInput(Shape):
    """One injury, which raises a limb one level."""

    limb: Annotated[Limb, doc("Where it lands.")]
    note: Annotated[TextOrBlank | None, doc("What it is.")] = None


class BuyIn(ActorMove):
    """Trade injuries for new effort. For a player who has none left."""

    injuries: Annotated[list[InjuryInput], doc("Exactly `buyInInjuries` of them. A limb may take several.")]
    accept_death: Annotated[bool, doc("Go ahead even if a vital limb is lost.")] = False

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> Player:
        player = checks.living(game.player(actor.id))
        checks.no_open_bet(game, player)
        if player.effort:
            raise Refusal(Code.EFFORT_REMAINS, f"You still have {player.effort} effort. Buy in at zero.")
        room = len(Limb) * InjuryLevel.LOST.steps - sum(injury.level.steps for injury in player.injuries)
        if game.house_rules.buy_in_injuries > room:
            raise Refusal(Code.LIMB_LOST, "Too few limbs are left for a buy-in. Rest or be healed first.")
        if game.house_rules.buy_in_injuries > room - len(VITAL):
            checks.free_to_leave(game, player)
        return player

    def act(self, context: MoveContext, actor: Actor) -> None:
        player, house_rules = self.allowed(context.game, actor), context.game.house_rules
        if len(self.injuries) != house_rules.buy_in_injuries:
            due = count(house_rules.buy_in_injuries, "injury", "injuries")
            raise Refusal(
                Code.INVALID_INPUT, f"A buy-in costs {due}, and you chose {len(self.injuries)}.", "injuries"
            )
        effort = house_rules.buy_in_effort
        context.change_effort(player, effort, Kind.BOUGHT_IN, f"{player.name} buys in for {effort} effort.")
        for place, injury in enumerate(self.injuries):
            with about(f"injuries[{place}].limb"):
                injure(context, player, injury.limb, injury.note)
        if player.mortally_hurt and not self.accept_death:
            raise Refusal(
                Code.FATAL_INJURY,
                "Losing a vital limb kills your character. Choose others, or accept death.",
                "injuries",
            )
        bury(context)


def _dead(game: Game, actor: Actor) -> Player:
    player = game.player(actor.id)
    if player.status is not PlayerStatus.DEAD:
        raise Refusal(
            Code.WRONG_PHASE, f"That is for a player whose character is dead, and {actor.name}'s lives."
        )
    return player


class ShareInput(Shape):
    """Effort left to one member of the team."""

    player_id: Annotated[PlayerId, doc("Who gets it.")]
    chips: Annotated[SomeChips, doc("How much.")]


class ShareEffort(ActorMove):
    """Share out some or all of a dead character's effort among the team."""

    shares: Annotated[list[ShareInput], Meta(min_length=1, max_length=limits.PLAYERS), doc("Who gets what.")]

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> Player:
        player = _dead(game, actor)
        if not player.effort:
            raise Refusal(Code.NO_EFFORT, f"{player.name} has no effort left to share. Make a new character.")
        checks.some([heir for heir in game.team if game.chips_of(heir) < limits.CHIPS], "teammate")
        return player

    def act(self, context: MoveContext, actor: Actor) -> None:
        heirs = [context.game.player(share.player_id) for share in self.shares]
        player, total = self.allowed(context.game, actor), sum(share.chips for share in self.shares)
        if total > player.effort:
            raise Refusal(
                Code.INVALID_INPUT,
                f"There is {player.effort} effort to share, so give that or less.",
                "shares",
            )
        context.change_effort(
            player, -total, Kind.EFFORT_SHARED, f"{player.name} leaves {total} effort to the team."
        )
        for heir, share in zip(heirs, self.shares, strict=True):
            summary = f"{heir.name} receives {share.chips} effort."
            context.change_effort(checks.on_team(heir), share.chips, Kind.EFFORT_RECEIVED, summary)


class NewCharacter(ActorMove):
    """After a death, start again with a fresh sheet and the starting effort. The id and tokens stay."""

    character: Annotated[NameOrBlank | None, doc("The new character's name.")] = None

    @classmethod
    def allowed(cls, game: Game, actor: Actor) -> Player:
        return _dead(game, actor)

    @classmethod
    def allowed_without_dealing(cls, game: Game, actor: Actor) -> None:
        _dead(game, actor)
        if game.scene and game.scene.status is SceneStatus.ACTIVE:  # Or dying would be a cheap buy-in.
            raise Refusal(
                Code.SCENE_IN_PROGRESS, "Wait for the scene to end, or ask the dealer to bring you in."
            )

    def act(self, context: MoveContext, actor: Actor) -> None:
        game, player = context.game, self.allowed(context.game, actor)
        empty_pool(context, player)
        player.traits, player.epiphanies, player.injuries = [], [], []
        player.ratings, player.items = [], []
        game.drop_portrait(player)
        player.character, player.status = self.character or None, PlayerStatus.PLAYING
        if game.scene and (surrender := game.scene.surrender_of(player.id)):
            surrender.can_keep_epiphany = False
        effort, who = game.house_rules.starting_effort, player.character or "a new character"
        summary = f"{player.name} returns as {who}, with {effort} effort."
        context.change_effort(player, effort - player.effort, Kind.CHARACTER_MADE, summary)


class SetInjury(DealerMove):
    """Set a limb's level outright. Losing a vital limb kills, and mending the last such limb revives."""

    actor_id: Annotated[ActorId, doc("Which player.")]
    limb: Annotated[Limb, doc("Which limb.")]
    level: Annotated[InjuryLevel, doc("Its new level.")]
    note: Annotated[TextOrBlank | None, doc("What happened to it.")] = None

    @classmethod
    def allowed(cls, game: Game) -> None:
        checks.some(game.players, "player")

    def apply(self, context: MoveContext) -> None:
        player = context.game.player(self.actor_id)
        context.actor_id = player.id
        set_level(context, player, self.limb, self.level, self.note)
        bury(context)
        if player.status is PlayerStatus.DEAD and not player.mortally_hurt:
            player.status = PlayerStatus.PLAYING
            context.tell(Kind.CHARACTER_REVIVED, f"{player.name}'s character lives after all.", player)
