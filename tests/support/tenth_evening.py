"""A table late in a campaign: five stacks, six hurt players with awkward names, and a hand in play."""

from tests.support.api_table import ALL, Table

NAMES = ["Wilhelmina Hartley-Smith", "Wilhelmina Hartley-Jones", "Ada", "Ada", "שרה כהן", "Bo"]
HURTS = ["LEFT_ARM", "RIGHT_LEG", "GUTS", "LEFT_EYE", "SANITY", "RIGHT_ARM", "LEFT_LEG"]
BRIEF = "move { id }"


def tenth_evening(service):
    table = Table(service, *NAMES, stacks=(8, 6, 10, 4, 12))
    dealer = table.dealer
    for place, seat in enumerate(table.seats):
        for number, limb in enumerate(HURTS[: 7 - place]):
            level = ("SCUFFED", "BROKEN", "SCUFFED", "LOST")[number % 4]
            dealer.set_injury(BRIEF, actorId=seat.id, limb=limb, level=level, note="A bad night")
    dealer.update_sheet(BRIEF, actorId=table.seats[2].id, character="Captain Voss")
    stack = dealer.see("stacks { id }").stacks[2].id
    for evening in range(1, 10):
        dealer.open_scene(BRIEF, title=f"Job {evening}", goal="Get out alive", stakes={"chips": 0})
        dealer.begin_play_session(BRIEF)
    goal = "Reach the observatory before the comet sets, without waking the order of silent brothers"
    dealer.open_scene(BRIEF, title="The long stair", goal=goal, stakes={"stackId": stack, "pressure": "HIGH"})
    return table


def deal_to_all(table):
    """Deals until the first player has a hand to play, since a 21 has none."""
    while True:
        for seat in table.seats:
            seat.place_bet(BRIEF, chips=2, description="I climb")
        action = table.dealer.deal(ALL).session.scene.action
        if action.turnActorId == table.seats[0].id:
            return
        table.dealer.undo(BRIEF)
        for seat in table.seats:
            seat.withdraw_bet(BRIEF)
