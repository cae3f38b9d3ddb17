"""A campaign of several evenings with a story in it, played by chance from a seed."""

from random import Random

from tests.support.api_table import Table

BRIEF = "move { id }"
TITLES = ["The lobby", "The counting room", "A word with the harbour master", "The long stair", "The vault"]
LIMBS = ["LEFT_ARM", "RIGHT_LEG", "LEFT_EYE", "RIGHT_ARM", "LEFT_LEG", "RIGHT_EYE"]


def long_campaign(service, names=("Ada", "Bo", "Cy", "Dee"), evenings=3, scenes=3, actions=4):
    """Each evening's last scene ends on a cliffhanger, which the next evening's first takes up."""
    table, chance = Table(service, *names, stacks=(40,)), Random(4)
    dealer, hanging = table.dealer, None
    for evening in range(evenings):
        if evening:
            dealer.begin_play_session(BRIEF)
        for title in TITLES[:scenes]:
            stakes = {"chips": 3 * len(names) + chance.randint(0, 8)}
            dealer.open_scene(
                BRIEF, title=title, goal="Get out unseen", stakes=stakes, followsCliffhangerId=hanging
            )
            hanging = None
            for _ in range(actions):
                _play_an_action(table, chance)
            if dealer.see("scene { status }").scene.status == "ACTIVE":
                dealer.retreat(BRIEF)
        table.stake(9)
        for seat in table.seats:
            seat.surrender(BRIEF)
        words = {"text": "The ledger is gone, and so is the Magpie.", "twist": "The guards think it was you."}
        hanging = (
            dealer.narrate_cliffhanger("session { openCliffhangers { id } }", **words)
            .session.openCliffhangers[0]
            .id
        )
    return table


def _play_an_action(table, chance):
    outcomes = []
    for player in table.dealer.see("players { id maxBet effort injuries { limb level } }").players:
        if not player.effort:
            lost = {injury.limb for injury in player.injuries if injury.level == "LOST"}
            limbs = chance.sample([limb for limb in LIMBS if limb not in lost], 3)
            table.dealer.buy_in(BRIEF, actorId=player.id, injuries=[{"limb": limb} for limb in limbs])
        elif player.maxBet and (outcomes == [] or chance.random() < 0.7):
            table.dealer.place_bet(BRIEF, actorId=player.id, chips=chance.randint(1, min(player.maxBet, 4)))
            outcome = chance.choices(
                ["CRITICAL", "WIN", "PUSH", "LOSS"], [1, 4, 1, 5] if outcomes else [1, 3, 1, 0]
            )
            outcomes.append({"actorId": player.id, "outcome": outcome[0]})
    if outcomes:
        table.dealer.settle_action(BRIEF, outcomes=outcomes)
