from tests.support.rules_table import Table, injuries


def test_the_team_may_always_retreat_at_a_loss_of_progress(table, dealer, ann, staked):
    ann.place_bet(chips=4)
    dealer.retreat()
    assert (table.scene.status, table.scene.outcome, table.stack.chips) == ("ENDED", "RETREATED", 9)
    assert (table.scene.action.status, ann.effort) == ("CANCELLED", 6)


def test_there_is_no_retreat_from_a_scene_without_stakes(table, dealer, ann):
    table.stake(0)
    for seat in (dealer, ann):
        with table.refuses("WRONG_PHASE"):
            seat.retreat()


def test_the_team_retreats_when_everyone_has_voted_once(table, ann, bob, staked):
    ann.retreat()
    with table.refuses("WRONG_PHASE"):
        ann.retreat()
    bob.retreat()
    assert table.scene.outcome == "RETREATED"


def test_for_team_from_a_player_or_a_named_actor_from_the_dealer_is_only_a_vote(
    table, dealer, ann, bob, staked
):
    table.join("Cy")
    ann.retreat(forTeam=True)
    dealer.retreat(actorId=bob.id)
    assert (table.scene.status, table.scene.retreat_votes) == ("ACTIVE", [ann.id, bob.id])


def test_a_new_bet_clears_the_votes(table, ann, bob, staked):
    ann.retreat()
    bob.place_bet(chips=1)
    assert table.scene.retreat_votes == []


def test_votes_are_counted_again_when_someone_leaves(table, ann, bob, staked):
    ann.retreat()
    bob.set_away(away=True)
    assert table.scene.outcome == "RETREATED"


def test_a_player_who_is_away_has_no_vote(table, ann, staked):
    ann.retreat()
    ann.set_away(away=True)
    assert (table.scene.status, table.scene.retreat_votes) == ("ACTIVE", [])
    with table.refuses("OUT_OF_SCENE"):
        ann.retreat()


def test_a_team_all_at_zero_effort_is_felted_and_must_retreat(table, ann, bob, staked):
    table.wager(ann, 6, "LOSS")
    assert table.scene.status == "ACTIVE"
    table.wager(bob, 6, "LOSS")
    assert (table.scene.status, table.scene.outcome, table.stack.chips) == ("ENDED", "FELTED", 9)


def test_chips_on_an_open_bet_keep_a_team_from_being_felted(table, ann, bob, staked):
    ann.place_bet(chips=6)
    table.set_effort(bob, 0)
    assert table.scene.status == "ACTIVE"


def test_a_death_can_felt_the_team(table, ann, bob, staked):
    table.set_effort(ann, 0)
    cy = table.join("Cy")
    table.set_effort(bob, 0)
    cy.set_away(away=True)
    assert table.scene.status == "ACTIVE"
    ann.buy_in(injuries=injuries("GUTS") * 3, acceptDeath=True)
    assert table.scene.outcome == "FELTED"


def test_an_empty_team_is_not_felted():
    table = Table()
    table.stake()
    assert table.scene.status == "ACTIVE"


def test_no_stakes_are_placed_for_a_felted_team(table, dealer, ann, bob):
    table.set_effort(ann, 0)
    table.set_effort(bob, 0)
    with table.refuses("TEAM_FELTED"):
        table.stake()
    dealer.open_scene(title="The gate", goal="Get in")
    with table.refuses("TEAM_FELTED"):
        dealer.set_stakes(stakes={})


def test_a_house_may_set_what_retreating_and_being_felted_cost():
    table = Table("Ann", stackOnRetreat=2, stackOnFelted=3)
    table.stake()
    table.dealer.retreat()
    assert table.stack.chips == 10
    table.stake()
    table.set_effort(table.seats[0], 0)
    assert (table.scene.outcome, table.stack.chips) == ("FELTED", 13)
