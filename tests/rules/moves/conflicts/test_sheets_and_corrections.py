import pytest

from tests.support.conflicts import traits


def test_a_player_writes_their_own_traits_and_no_other_sheet(table, ann, bob, river):
    ann.update_sheet(traits=traits(Hope="D4, d6 and 2 d8"))
    assert [(trait.name, trait.dice) for trait in ann.traits] == [("Hope", "1d4 + 1d6 + 2d8")]
    for other in (bob, river):
        with table.refuses("FORBIDDEN"):
            table.seats[0].update_sheet(actorId=other.id, traits=[])
    with table.refuses("FORBIDDEN"):
        ann.update_sheet(burnout="9d4")


def test_a_field_that_is_left_out_stays_and_an_empty_one_clears(dealer, ann):
    dealer.update_sheet(actorId=ann.id, burnout="2d6")
    assert (len(ann.traits), len(ann.burnout)) == (2, 2)
    dealer.update_sheet(actorId=ann.id, traits=[])
    assert (len(ann.traits), len(ann.burnout)) == (0, 2)
    dealer.update_sheet(actorId=ann.id, burnout="")
    assert ann.burnout == []


def test_two_traits_cannot_share_a_name(table, ann):
    with table.refuses("INVALID_INPUT", "HOPE"):
        ann.update_sheet(traits=traits(Hope="d4", HOPE="d6"))


def test_an_obstacle_has_no_character_to_name(table, river):
    with table.refuses("INVALID_INPUT", "The river is an obstacle"):
        river.update_sheet(character="Styx")


def test_during_a_conflict_only_the_dealer_edits_its_members_sheets(table, dealer, ann, bob, river, duel):
    for member in (ann, river):
        with table.refuses("FORBIDDEN"):
            member.update_sheet(traits=[])
        dealer.update_sheet(actorId=member.id, traits=[])
    bob.update_sheet(traits=[])
    assert ann.traits == river.traits == bob.traits == []


def test_the_service_rolls_unless_the_dealer_reports_faces(table, ann, duel):
    with table.refuses("FORBIDDEN"):
        ann.roll_in(trait="Coin", faces=[1, 1])
    with table.refuses("FORBIDDEN"):
        ann.surrender(tryForEpiphany=True, faces=[1])
    ann.roll_in(trait="Coin")
    assert "reported" not in table.told[0]


def test_the_service_rolls_every_face_and_no_other(table, ann, duel):
    plays = [table.attempt(table.seats[0], "ROLL_IN", {"trait": "Duty"}) for _ in range(30)]
    assert {die.face for play in plays for die in play.events[0].dice} == {1, 2, 3, 4, 5, 6}


def test_a_house_rule_lets_players_report_faces_and_the_log_says_so(table, dealer, ann, duel):
    dealer.set_house_rules(houseRules={"playersReportDice": True})
    ann.roll_in(trait="Coin", faces=[4, 8])
    assert table.told == ["Ann rolls in “Coin”: 4 (d4) and 8 (d8), as reported from the table."]


@pytest.mark.parametrize("faces", [[1], [1, 1, 1], [8, 4], [0, 1], [-1, 1]])
def test_reported_faces_are_one_for_each_die_in_the_order_written(table, dealer, ann, duel, faces):
    with table.refuses("INVALID_DICE"):
        dealer.roll_in(actorId=ann.id, trait="Coin", faces=faces)


def test_faces_without_a_try_for_an_epiphany_are_refused(table, dealer, ann, duel):
    with table.refuses("INVALID_INPUT", "tryForEpiphany"):
        dealer.surrender(actorId=ann.id, faces=[1])


def test_the_dealer_moves_dice_between_a_hand_and_its_pool(table, dealer, ann, duel):
    ann.rolls(1, 2, 3)
    dice = ann.showing(2)
    with table.refuses("INVALID_DICE"):
        dealer.move_dice(actorId=ann.id, dieIds=dice, to="HAND")
    dealer.move_dice(actorId=ann.id, dieIds=dice, to="BURNOUT")
    assert (ann.faces, [die.face for die in ann.burnout]) == ([1, 3], [None])
    dealer.move_dice(actorId=ann.id, dieIds=dice, to="HAND", faces=[6])
    assert (ann.showing(6), ann.burnout) == (dice, [])


def test_the_dealer_hands_the_turn_to_a_member_who_is_still_in(table, dealer, ann, bob, melee):
    dealer.set_turn(actorId=bob.id)
    ann.surrender()
    assert bob.has_turn
    with table.refuses("OUT_OF_SCENE"):
        dealer.set_turn(actorId=ann.id)


def test_dice_and_turns_are_corrected_between_exchanges(table, dealer, ann, river, duel):
    ann.challenges(1, 2)
    with table.refuses("EXCHANGE_OPEN"):
        dealer.set_turn(actorId=river.id)
    with table.refuses("EXCHANGE_OPEN"):
        dealer.move_dice(actorId=ann.id, dieIds=ann.showing(1), to="BURNOUT")


def test_the_dealer_gives_and_takes_epiphanies_and_a_player_does_not(table, dealer, ann, bob):
    with table.refuses("FORBIDDEN"):
        ann.give_epiphany(sides=6)
    epiphany_id = ann.given_epiphany()
    with table.refuses("NOT_FOUND"):
        dealer.remove_epiphany(actorId=bob.id, epiphanyId=epiphany_id)
    dealer.remove_epiphany(actorId=ann.id, epiphanyId=epiphany_id)
    assert ann.epiphanies == []
