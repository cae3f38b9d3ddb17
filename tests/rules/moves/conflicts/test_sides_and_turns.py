import pytest

from tests.rules.moves.conflicts.fighters import Fighter
from tests.support.conflicts import open_conflict, played


def test_a_conflict_has_two_sides_each_with_its_own_stakes(table, duel):
    assert (table.scene.kind, table.scene.status, table.scene.stakes) == ("CONFLICT", "ACTIVE", None)
    sides = [(side.stakes, side.won) for side in table.scene.conflict.sides]
    assert sides == [("Cross the river", None), ("Sink the boat", None)]


@pytest.mark.parametrize("count", [0, 1, 3])
def test_any_other_number_of_sides_is_refused(table, dealer, ann, bob, river, count):
    sides = [{"name": "Us", "stakes": "All", "members": [{"actorId": m.id}]} for m in (ann, bob, river)]
    with table.refuses("INVALID_INPUT", "two sides"):
        dealer.open_conflict(title="The ford", sides=sides[:count])


def test_a_side_is_made_of_team_members_and_obstacles_each_listed_once(table, dealer, ann, bob, river):
    for foes in [[], [ann], [river, river], [played(bob, by=ann)], [played(river, by=river)]]:
        with table.refuses("INVALID_INPUT"):
            open_conflict(dealer, [ann], foes)
    with table.refuses("NOT_FOUND"):
        open_conflict(dealer, [ann], [{"actorId": "nobody"}])
    bob.set_away(away=True)
    for foes in [[bob], [played(river, by=bob)]]:
        with table.refuses("INVALID_INPUT", "Bob is not on the team"):
            open_conflict(dealer, [ann], foes)


def test_a_conflict_is_one_scene_at_a_time_and_takes_no_bets(table, dealer, ann, bob, duel):
    with table.refuses("SCENE_IN_PROGRESS"):
        open_conflict(dealer, [ann], [bob])
    with table.refuses("WRONG_PHASE"):
        ann.place_bet(chips=1)
    with table.refuses("WRONG_PHASE"):
        dealer.retreat()


def test_an_obstacles_sheet_lasts_and_anyone_may_play_it_next_time(table, dealer, ann, bob, river, duel):
    dealer.end_scene()
    open_conflict(dealer, [played(river, by=ann)], [bob])
    with table.refuses("FORBIDDEN"):
        table.seats[1].roll_in(actorId=river.id, trait="Duty")
    table.seats[0].roll_in(trait="Duty")
    assert len(river.hand) == 3


def test_a_player_of_several_members_says_which_acts(table, dealer, ann, river):
    open_conflict(dealer, [ann], [played(river, by=ann)])
    with table.refuses("INVALID_INPUT", "actorId"):
        table.seats[0].roll_in(trait="Duty")


def test_nobody_leaves_the_table_while_a_member_they_play_is_in(table, ann, bob, duel):
    for player in (ann, bob):
        with table.refuses("SCENE_IN_PROGRESS"):
            player.set_away(away=True)


def test_a_member_who_has_surrendered_may_leave_the_table(bob, melee):
    bob.surrender()
    bob.set_away(away=True)
    assert bob.status == "AWAY"


def test_an_onlooker_takes_no_part(table, bob, duel):
    with table.refuses("OUT_OF_SCENE"):
        bob.roll_in(trait="Duty")
    with table.refuses("OUT_OF_SCENE"):
        bob.surrender()


def challengers(table, crew, foes, exchanges):
    """Play empty exchanges, and name who had each turn."""
    table.dealer.set_house_rules(houseRules={"exchangeRule": "TABLE_DECIDES"})
    names = []
    for _ in range(exchanges):
        [challenger] = [member for member in crew + foes if member.has_turn]
        target = foes[0] if challenger in crew else crew[0]
        challenger.make_challenge(dieIds=[], targetId=target.id)
        target.take_stand(dieIds=[], winnerId=target.id)
        names.append(challenger.name)
    return " ".join(names)


@pytest.mark.parametrize(
    ("crew", "foes", "order"),
    [
        ("A1", "B1", "A1 B1 A1 B1 A1"),
        ("A1 A2", "B1 B2", "A1 B1 A2 B2 A1"),
        ("A1 A2 A3", "B1", "A1 B1 A2 A3 A1"),
        ("A1", "B1 B2 B3", "A1 B1 B2 B3 A1"),
    ],
)
def test_turns_alternate_with_the_longer_sides_rest_at_the_end(table, dealer, crew, foes, order):
    crew, foes = ([Fighter.obstacle(table, name) for name in side.split()] for side in (crew, foes))
    open_conflict(dealer, crew, foes)
    assert challengers(table, crew, foes, 5) == order


def test_turns_skip_whoever_has_surrendered(table, ann, bob, river, melee):
    bob.surrender()
    assert challengers(table, [ann], [river], 3) == "Ann The river Ann"


def test_surrendering_on_your_turn_passes_it_on(ann, river, melee):
    ann.surrender()
    assert river.has_turn


def test_a_challenger_names_one_of_several_opponents_who_is_still_in(table, dealer, ann, bob, river):
    storm = Fighter.obstacle(table, "The storm")
    open_conflict(dealer, [ann, bob], [river, storm])
    ann.rolls(1, 2, 3)
    for target_id in (None, ann.id, bob.id):
        with table.refuses("INVALID_INPUT", "The river or The storm"):
            ann.make_challenge(dieIds=ann.showing(1), targetId=target_id)
    river.surrender()
    with table.refuses("INVALID_INPUT"):
        ann.make_challenge(dieIds=ann.showing(1), targetId=river.id)
    ann.make_challenge(dieIds=ann.showing(1))
    assert table.scene.conflict.challenge.target_id == storm.id


def test_a_group_with_no_game_master_plays_a_conflict_from_its_own_seats(table, dealer, ann, bob):
    seat = table.seats[0]
    with table.refuses("FORBIDDEN"):
        open_conflict(seat, [ann], [bob])
    dealer.set_can_deal(playerId=ann.id, canDeal=True)
    seat.add_obstacle(name="The storm")
    [storm] = table.game.obstacles
    open_conflict(seat, [ann], [storm])
    assert seat.roll_in(trait="Duty", faces=[1, 2, 3]).actor_id == ann.id
    seat.surrender(actorId=storm.id)
    assert table.scene.conflict.sides[0].won


def test_a_player_who_may_deal_gains_neither_tokens_nor_seating(table, dealer, ann):
    seat = table.seats[0]
    dealer.set_can_deal(playerId=ann.id, canDeal=True)
    for move, fields in [
        (seat.add_player, {"name": "Cy"}),
        (seat.create_token, {"role": "DEALER"}),
        (seat.revoke_token, {"tokenId": table.viewer.token.id}),
        (seat.set_can_deal, {"playerId": ann.id, "canDeal": False}),
    ]:
        with table.refuses("FORBIDDEN"):
            move(**fields)
    dealer.set_can_deal(playerId=ann.id, canDeal=False)
    with table.refuses("FORBIDDEN"):
        seat.add_obstacle(name="The storm")
