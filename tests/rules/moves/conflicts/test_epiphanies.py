from tests.support.conflicts import open_conflict, played


def sides(dice):
    return [die.sides for die in dice]


def test_an_epiphany_is_tried_for_on_your_own_turn_by_rolling_the_whole_pool(table, dealer, ann, bob, melee):
    with table.refuses("NOT_YOUR_TURN"):
        bob.surrender(tryForEpiphany=True)
    dealer.update_sheet(actorId=ann.id, burnout="d4, 2d8")
    ann.surrender(tryForEpiphany=True)
    roll = table.scene.surrenders[0].roll
    assert sides(roll) == [4, 8, 8]
    assert all(1 <= die.face <= die.sides for die in roll)
    assert ann.burnout == []


def test_an_empty_pool_rolls_nothing_and_the_surrender_stands(table, ann, duel):
    ann.surrender(tryForEpiphany=True)
    assert (table.scene.surrenders[0].roll, table.scene.outcome) == ([], "SURRENDERED")


def test_a_roll_without_a_one_gives_no_epiphany(table, ann, duel):
    ann.surrenders_rolling("2d6", 2, 6)
    with table.refuses("NO_EPIPHANY"):
        ann.keep_epiphany()


def test_exactly_one_die_that_shows_a_one_is_kept(table, ann, duel):
    ann.surrenders_rolling("d4 d6 d8", 1, 5, 1)
    d4, d6, d8 = table.scene.surrenders[0].roll
    with table.refuses("NO_EPIPHANY"):
        ann.keep_epiphany(dieId=d6.die_id)
    ann.keep_epiphany(dieId=d8.die_id)
    with table.refuses("NO_EPIPHANY"):
        ann.keep_epiphany(dieId=d4.die_id)
    table.stake()
    assert sides(ann.epiphanies) == [8]


def test_an_obstacles_epiphany_stays_with_the_obstacle(table, dealer, bob, river, duel):
    dealer.set_turn(actorId=river.id)
    river.surrenders_rolling("d4 d6 d8", 2, 1, 1)
    table.seats[1].keep_epiphany()
    assert (sides(river.epiphanies), bob.epiphanies) == ([6], [])
    assert river.epiphanies[0].scene_id == table.scene.id


def test_an_epiphany_can_be_declined(table, ann, duel):
    ann.surrenders_rolling("d6", 1)
    with table.refuses("INVALID_INPUT"):
        ann.keep_epiphany(decline=True, dieId=table.scene.surrenders[0].roll[0].die_id)
    ann.keep_epiphany(decline=True)
    table.stake()
    assert ann.epiphanies == []


def test_the_first_one_is_kept_for_whoever_has_not_chosen_by_the_next_scene(table, ann, duel):
    ann.surrenders_rolling("d4 d6 d8", 2, 1, 1)
    table.stake()
    assert sides(ann.epiphanies) == [6]


def test_an_epiphany_is_spent_once_and_in_a_later_scene(table, ann, bob, staked):
    ann.surrenders_rolling("d6", 1)
    ann.keep_epiphany()
    epiphany_id = ann.epiphanies[0].id
    table.wager(bob, 6, "CRITICAL")
    with table.refuses("OUT_OF_SCENE"):
        ann.spend_epiphany(epiphanyId=epiphany_id)
    table.stake()
    with table.refuses("NO_EPIPHANY"):
        bob.spend_epiphany(epiphanyId=epiphany_id)
    ann.spend_epiphany(epiphanyId=epiphany_id, narration="The gate was never locked")
    assert table.told == ["Ann spends an epiphany: “The gate was never locked”"]
    with table.refuses("NO_EPIPHANY"):
        ann.spend_epiphany(epiphanyId=epiphany_id)


def test_an_epiphany_is_not_spent_between_scenes(table, ann):
    epiphany_id = ann.given_epiphany()
    with table.refuses("WRONG_PHASE"):
        ann.spend_epiphany(epiphanyId=epiphany_id)


def test_in_a_conflict_it_is_spent_when_a_trait_could_be_rolled_in(table, ann, river, duel):
    epiphany_id = river.given_epiphany()
    with table.refuses("NOT_YOUR_TURN"):
        river.spend_epiphany(epiphanyId=epiphany_id)
    ann.challenges(1, 2)
    river.spend_epiphany(epiphanyId=epiphany_id)
    river.rolls(3, 4)
    assert river.faces == [None, 3, 4]


def test_a_wild_die_matches_any_one_face_until_it_burns_out(table, dealer, ann, bob, river):
    open_conflict(dealer, [ann], [played(river, by=bob)])
    ann.rolls(1, 2)
    ann.spend_epiphany(epiphanyId=ann.given_epiphany(sides=12))
    with table.refuses("INVALID_DICE"):
        ann.make_challenge(dieIds=ann.showing(1, 2, None))
    ann.make_challenge(dieIds=ann.showing(2, None))
    river.stands(5, 5, 5)
    assert [(die.sides, die.wild) for die in ann.burnout] == [(8, False), (12, False)]
