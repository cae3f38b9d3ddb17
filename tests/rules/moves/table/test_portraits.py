PICTURE = "AAAA"  # The rules never look at it.


def owners(table):
    return [portrait.actor_id for portrait in table.game.portraits]


def test_a_new_portrait_takes_the_place_of_the_old(table, ann):
    ann.set_portrait(picture=PICTURE)
    [first] = table.game.portraits
    ann.set_portrait(picture=PICTURE)
    [second] = table.game.portraits
    assert (second.actor_id, table.kinds) == (ann.id, ["PORTRAIT_SET"])
    assert second.id != first.id


def test_only_a_portrait_that_is_there_can_be_removed(table, ann, bob):
    bob.set_portrait(picture=PICTURE)
    with table.refuses("WRONG_PHASE"):
        ann.remove_portrait()
    bob.remove_portrait()
    assert (owners(table), table.kinds) == ([], ["PORTRAIT_REMOVED"])


def test_a_player_chooses_no_other_portrait_not_even_for_an_obstacle_that_they_play(table, dealer, ann, bob):
    river = dealer.add_obstacle(name="The river").created_id
    members = [{"actorId": bob.id}, {"actorId": river, "playedById": ann.id}]
    dealer.open_conflict(
        title="The ford", sides=[{"name": m["actorId"], "stakes": "All", "members": [m]} for m in members]
    )
    for other in (bob.id, river):
        dealer.set_portrait(actorId=other, picture=PICTURE)
        with table.refuses("FORBIDDEN"):
            ann.set_portrait(actorId=other, picture=PICTURE)
        with table.refuses("FORBIDDEN"):
            ann.remove_portrait(actorId=other)


def test_the_dead_keep_their_portrait_and_a_new_character_starts_without_it(table, dealer, ann):
    ann.set_portrait(picture=PICTURE)
    dealer.set_injury(actorId=ann.id, limb="CRANIUM", level="LOST")
    assert owners(table) == [ann.id]
    ann.new_character()
    assert owners(table) == []


def test_a_portrait_leaves_the_table_with_its_owner(table, dealer, ann, bob):
    river = dealer.add_obstacle(name="The river").created_id
    for id in (ann.id, bob.id, river):
        dealer.set_portrait(actorId=id, picture=PICTURE)
    dealer.remove_obstacle(obstacleId=river)
    dealer.remove_player(playerId=ann.id)
    assert owners(table) == [bob.id]
