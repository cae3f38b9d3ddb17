import pytest


def kill(table, seat):
    table.dealer.set_injury(actorId=seat.id, limb="CRANIUM", level="LOST")


def shares(*pairs):
    return [{"playerId": seat.id, "chips": chips} for seat, chips in pairs]


def test_the_dead_share_out_their_effort_among_the_team(table, ann, bob):
    cy = table.join("Cy")
    with table.refuses("WRONG_PHASE"):
        ann.share_effort(shares=shares((bob, 1)))
    kill(table, ann)
    with table.refuses("INVALID_INPUT"):
        ann.share_effort(shares=shares((bob, 4), (cy, 3)))
    ann.share_effort(shares=shares((bob, 4), (cy, 1)))
    assert (ann.effort, bob.effort, cy.effort) == (1, 10, 7)


def test_nobody_off_the_team_inherits(table, ann, bob):
    cy = table.join("Cy")
    cy.set_away(away=True)
    kill(table, ann)
    for heir in (ann, cy):
        with table.refuses("OUT_OF_SCENE"):
            ann.share_effort(shares=shares((bob, 1), (heir, 1)))


def test_a_new_character_has_a_fresh_sheet_and_the_starting_effort_under_the_same_id(table, dealer, ann):
    dealer.update_sheet(
        actorId=ann.id, traits=[{"name": "Duty", "kind": "IDEAL", "dice": "d6"}], burnout="d4"
    )
    dealer.give_epiphany(actorId=ann.id, sides=6)
    table.set_effort(ann, 9)
    with table.refuses("WRONG_PHASE"):
        ann.new_character()
    kill(table, ann)
    tokens = table.tokens
    ann.new_character(character="Wren")
    assert (ann.status, ann.character, ann.effort, table.tokens) == ("PLAYING", "Wren", 6, tokens)
    assert ann.traits == ann.burnout == ann.epiphanies == ann.injuries == []


def test_only_the_dealer_brings_in_a_new_character_during_an_active_scene(table, dealer, ann, staked):
    kill(table, ann)
    with table.refuses("SCENE_IN_PROGRESS"):
        ann.new_character()
    dealer.new_character(actorId=ann.id)
    assert ann.status == "PLAYING"


def test_nobody_dies_with_a_bet_open(table, ann, staked):
    ann.place_bet(chips=1)
    with table.refuses("EXCHANGE_OPEN"):
        kill(table, ann)


@pytest.mark.parametrize(("level", "status"), [("LOST", "DEAD"), ("BROKEN", "PLAYING"), ("FRESH", "PLAYING")])
def test_the_dealer_revives_a_character_by_mending_what_killed_it(table, dealer, ann, level, status):
    kill(table, ann)
    dealer.set_injury(actorId=ann.id, limb="CRANIUM", level=level)
    assert ann.status == status
