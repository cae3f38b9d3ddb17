BET = "Ann bets 2 chips."


def test_undo_puts_the_game_back_with_the_order_of_the_deck(table, dealer, ann, staked):
    ann.place_bet(chips=2)
    before = table.snapshot()
    dealt = dealer.deal()
    dealer.undo()
    assert table.snapshot() == before
    assert dealer.deal().events == dealt.events


def test_each_undo_takes_back_the_latest_move_still_in_force_until_none_is_left(table, dealer, ann, staked):
    ann.place_bet(chips=2)
    dealer.undo()
    assert (ann.effort, table.scene.stakes) == (6, 8)
    dealer.undo()
    assert table.scene is None
    with table.refuses("NOTHING_TO_UNDO"):
        dealer.undo()


def test_it_passes_over_narration_tokens_seating_and_who_may_deal_and_leaves_them(table, dealer, ann, staked):
    ann.place_bet(chips=2)
    ann.narrate(text="I run.")
    dealer.create_token(role="VIEWER")
    dealer.revoke_token(tokenId=table.viewer.token.id)
    cy = table.join("Cy")
    dealer.set_can_deal(playerId=cy.id, canDeal=True)
    tokens = table.tokens
    cy.undo()
    assert (table.told, ann.effort, cy.can_deal, table.tokens) == ([f"Taken back: {BET}"], 6, True, tokens)


def test_a_player_seated_since_stays_as_when_they_sat_down(table, dealer):
    first = dealer.set_house_rules(houseRules={"startingEffort": 4})
    cy = table.join("Cy")
    table.set_effort(cy, 1)
    dealer.rename_actor(actorId=cy.id, name="Di")
    undone = dealer.undo(moveId=first.move_id)
    assert (cy.name, cy.effort, table.game.house_rules.starting_effort) == ("Cy", 4, 6)
    dealer.undo(moveId=undone.move_id)
    assert [(player.name, player.effort) for player in table.game.players[2:]] == [("Di", 1)]


def test_undoing_an_undo_is_redo_and_each_says_what_it_did(table, dealer, ann, staked):
    latest = ann.place_bet(chips=2)
    for told, effort in [("Taken back", 6), ("Put back", 4)] * 2:
        latest = dealer.undo(moveId=latest.move_id)
        assert (table.told, ann.effort) == ([f"{told}: {BET}"], effort)
    dealer.undo()
    assert table.told == [f"Taken back: {BET}"]


def test_going_back_several_moves_says_so_in_both_directions(table, dealer, ann, bob, staked):
    latest = ann.place_bet(chips=2)
    bob.place_bet(chips=1)
    for told, effort in [("Taken back", 6), ("Put back", 5), ("Taken back", 6)]:
        latest = dealer.undo(moveId=latest.move_id)
        assert (table.told, bob.effort) == ([f"{told}: {BET} So is all that followed it."], effort)


def test_a_redo_says_that_it_takes_back_what_was_played_instead(table, dealer, ann, bob, staked):
    ann.place_bet(chips=2)
    undone = dealer.undo()
    bob.place_bet(chips=1)
    dealer.undo(moveId=undone.move_id)
    assert (table.told, bob.effort) == ([f"Put back: {BET} What was played instead is taken back."], 6)


def test_going_back_to_a_seating_does_not_claim_to_unseat_anyone(table, dealer, staked):
    seated = table.plays[2]
    dealer.undo(moveId=seated.move_id)
    assert table.told == ["Taken back: whatever was played after “Bob sits down with 6 effort.”"]
    assert (table.scene, len(table.game.players)) == (None, 2)


def test_it_reaches_back_fifty_moves_and_narration_is_not_one(table, dealer):
    opened = table.stake()
    for number in range(49):
        dealer.rename_session(name=f"Evening {number}")
        dealer.narrate(text="Time passes.")
        dealer.create_token(role="VIEWER")
    assert table.attempt(dealer, "UNDO", {"moveId": opened.move_id}).game.scene is None
    dealer.rename_session(name="The last evening")
    with table.refuses("NOTHING_TO_UNDO"):
        dealer.undo(moveId=opened.move_id)


def test_no_amount_of_narration_puts_the_last_move_out_of_reach(table, dealer):
    table.stake()
    for _ in range(60):
        dealer.narrate(text="Time passes.")
    dealer.undo()
    assert table.scene is None


def test_it_cannot_cross_a_players_removal(table, dealer, bob):
    opened = table.stake()
    removed = dealer.remove_player(playerId=bob.id)
    dealer.end_scene()
    dealer.undo()
    for move_id in (None, opened.move_id, removed.move_id):
        with table.refuses("NOTHING_TO_UNDO"):
            dealer.undo(moveId=move_id)


def test_no_id_is_used_twice(table, dealer):
    first = table.stake().created_id
    dealer.undo()
    assert table.stake().created_id != first


def test_undo_is_the_dealers(table, ann, staked):
    with table.refuses("FORBIDDEN"):
        ann.undo()
