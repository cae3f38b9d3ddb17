"""Two evenings of play in both games."""

from tests.api.test_every_move import NEED_MORE_THAN_A_GAME
from tests.support.api_table import ALL, Table
from tests.support.pictures import FINISHED, in_base64


def efforts(result):
    return [player.effort for player in result.session.players]


def outcomes(*pairs):
    return [{"actorId": seat.id, "outcome": outcome} for seat, outcome in pairs]


def get_ready(table):
    dealer = table.dealer
    dealer.rename_session(name="The Salt Road")
    dealer.set_games(games=["WAGERS", "CONFLICTS"])
    dealer.set_house_rules(houseRules={"playersReportDice": True})
    dealer.revoke_token(tokenId=dealer.create_token(role="VIEWER", label="Stream").tokenId)
    dealer.remove_player(playerId=dealer.add_player(name="Nobody").player.id)
    spare = dealer.add_stack(name="Spare", chips=3).move.createdId
    assert dealer.rename_stack(ALL, stackId=spare, name="Unused").session.stacks[1].name == "Unused"
    dealer.remove_stack(stackId=spare)
    assert table.seats[0].set_portrait(ALL, picture=in_base64(FINISHED)).session.players[0].portraitPath
    assert not table.seats[0].remove_portrait(ALL).session.players[0].portraitPath

    plans = [
        dealer.prepare_scene(title=title).move.createdId for title in ("The tomb", "The inn", "The ford")
    ]
    tomb, inn, ford = plans
    dealer.edit_prepared_scene(preparedSceneId=tomb, goal="Get out", pressure="LOW", notes="It is empty")
    dealer.remove_prepared_scene(preparedSceneId=inn)
    ready = dealer.reorder_prepared_scene(ALL, preparedSceneId=ford, place=1).session
    assert [scene.title for scene in ready.preparation.scenes] == ["The ford", "The tomb"]
    return ford, tomb


def deal_until_someone_has_a_turn(table):
    ann, bob = table.seats
    for _ in range(10):
        ann.place_bet(chips=3)
        bob.place_bet(chips=6)
        if (action := table.dealer.deal(ALL).session.scene.action).turnActorId:
            return action
        table.dealer.settle_action(outcomes=outcomes((ann, "PUSH"), (bob, "PUSH")))
    raise AssertionError("Every hand was a blackjack")


def cross_the_ford(table, ford):
    dealer, (ann, bob) = table.dealer, table.seats
    dealer.open_prepared_scene(preparedSceneId=ford)
    asked = ann.ask_question(ALL, text="How deep?", proposedAnswer="To the knee").session.scene.questions[0]
    dealer.answer_question(questionId=asked.id, answer="To the neck")
    assert dealer.set_stakes(ALL, goal="Cross it", stakes={}).session.scene.stakes == 8
    dealer.edit_scene(title="The deep ford")
    dealer.set_position(position="UNSAFE")
    ann.place_bet(chips=1)
    ann.withdraw_bet()

    action = deal_until_someone_has_a_turn(table)
    while action.turnActorId:
        action = (
            (ann if action.turnActorId == ann.id else bob).play_hand(ALL, play="STAND").session.scene.action
        )
    assert action.dealerHand.value >= 17
    settled = dealer.settle_action(ALL, outcomes=outcomes((ann, "WIN"), (bob, "LOSS")))
    assert (efforts(settled), settled.session.scene.complication.severity) == ([9, 0], "SEVERE")
    dealer.resolve_complication(injuries=[{"actorId": bob.id, "limb": "LEFT_LEG"}], stakesDelta=1)
    bob.narrate(text="I go under.")
    bob.buy_in(injuries=[{"limb": "AIRWAYS"}, {"limb": "AIRWAYS"}, {"limb": "LEFT_ARM"}])

    dealer.adjust_stakes(delta=60)
    assert dealer.undo(ALL).session.scene.stakes == 6
    won = table.wager(ann, 4, "CRITICAL", selection=ALL)
    assert (efforts(won), won.session.scene.outcome, won.session.stacks[0].chips) == ([15, 6], "WON", 7)


def climb_the_wall(table):
    """A save: Bob pays 2 for Ann's lost bet of 3, on unsafe stakes of 8."""
    dealer, (ann, bob) = table.dealer, table.seats
    rated = bob.set_ratings(ALL, ratings=[{"rating": "FIGHT", "rank": 2}, {"rating": "OPERATE", "rank": 3}])
    assert [each.rank for each in rated.session.players[1].ratings] == [0, 0, 0, 2, 0, 3, 0, 0, 0]
    assert [(save.kind, save.rank) for save in rated.session.players[1].saves][1] == ("GRIT", 2)
    table.stake(8)
    dealer.set_position(position="UNSAFE")
    ann.place_bet(chips=3, rating="FIGHT")
    dealer.report_outcomes(outcomes=outcomes((ann, "LOSS")))
    bob.make_save(forActorId=ann.id, chips=2)
    settled = dealer.settle_action(ALL)
    assert efforts(settled) == [3, 4]
    assert (settled.session.scene.stakes, settled.session.scene.complication.severity) == (6, "MINOR")

    rope = ann.add_item("move { createdId created { ... on Item { name } } }", name="Rope").move
    assert rope.created.name == "Rope"
    assert ann.spend_item(
        ALL, itemId=rope.createdId, use="PREVENT_COMPLICATION"
    ).session.scene.complication.resolved
    dealer.set_item_spent(actorId=ann.id, itemId=rope.createdId, spent=False)
    ann.remove_item(itemId=rope.createdId)
    dealer.undo(moveId=rated.move.id)


def make_camp(table):
    dealer, (ann, bob) = table.dealer, table.seats
    dealer.open_downtime(title="Camp")
    bob.rest(benefit="MEND_LIMB", limb="LEFT_ARM")
    ann.place_bet(chips=1, activity="HEAL")
    dealer.settle_action(outcomes=outcomes((ann, "WIN")))
    ann.mend_injury(playerId=bob.id, limb="LEFT_LEG")
    assert dealer.finish_downtime(ALL).session.stacks[0].chips == 6


def face_the_warden(table):
    dealer, (ann, bob) = table.dealer, table.seats
    warden = dealer.add_obstacle(name="Warden", traits=[{"name": "Law", "kind": "IDEAL", "dice": "2d6"}])
    warden = warden.move.createdId
    dealer.rename_actor(actorId=warden, name="The warden")
    ann.update_sheet(traits=[{"name": "Nerve", "kind": "RESOURCE", "dice": "2d8"}])
    sides = [
        {"name": "Ann", "stakes": "We pass", "members": [{"actorId": ann.id}]},
        {"name": "The law", "stakes": "They pay", "members": [{"actorId": warden, "playedById": bob.id}]},
    ]
    dealer.open_conflict(title="The toll", sides=sides)
    anns = [die.dieId for die in ann.roll_in(trait="Nerve", faces=[3, 5]).move.events[0].dice]
    ann.make_challenge(dieIds=anns[:1])
    wardens = [die.dieId for die in bob.roll_in(trait="Law", faces=[2, 2]).move.events[0].dice]
    bob.take_stand(dieIds=wardens)
    dealer.move_dice(actorId=ann.id, dieIds=anns[1:], to="BURNOUT")
    dealer.set_turn(actorId=ann.id)
    assert ann.surrender(ALL, tryForEpiphany=True, faces=[1, 4]).session.scene.outcome == "SURRENDERED"
    ann.keep_epiphany()
    ann.narrate_cliffhanger(text="He knows my name.")
    gift = dealer.give_epiphany(ALL, actorId=warden, sides=6).session.obstacles[0].epiphanies[0]
    dealer.remove_epiphany(actorId=warden, epiphanyId=gift.id)
    dealer.remove_obstacle(obstacleId=warden)


def rob_the_tomb(table, tomb, recap):
    dealer, (ann, bob) = table.dealer, table.seats
    dealer.set_can_deal(playerId=ann.id, canDeal=True)
    assert ann.open_prepared_scene(ALL, preparedSceneId=tomb).session.scene.stakes == 3
    ann.spend_epiphany(epiphanyId=recap.epiphanies[0].epiphany.id, narration="The warden lied.")
    dealer.adjust_effort(actorId=bob.id, delta=-2)
    assert (
        dealer.set_injury(ALL, actorId=bob.id, limb="AIRWAYS", level="LOST").session.players[1].status
        == "DEAD"
    )
    assert efforts(bob.share_effort(ALL, shares=[{"playerId": ann.id, "chips": 4}])) == [10, 0]
    assert ann.retreat(ALL).session.scene.outcome == "RETREATED"
    assert efforts(bob.new_character(ALL, character="Bob's sister")) == [10, 6]

    dealer.close_cliffhanger(cliffhangerId=recap.openCliffhangers[0].id)
    bob.set_away(away=True)
    dealer.open_scene(title="The road home")
    stack = dealer.end_scene(ALL).session.stacks[0]
    assert dealer.adjust_stack(ALL, stackId=stack.id, delta=-7).session.stacks[0].status == "CLEARED"


def test_a_campaign_of_two_play_sessions(sending_service, endpoint):
    table = Table(sending_service, "Ann", "Bob")
    hook = table.dealer.create_webhook(url=endpoint.url, format="DISCORD").webhookId
    table.dealer.set_discord_mention(
        webhookId=hook, playerId=table.seats[0].id, discordId="123456789012345678"
    )
    table.dealer.delete_webhook(webhookId=hook)
    ford, tomb = get_ready(table)
    climb_the_wall(table)
    cross_the_ford(table, ford)
    make_camp(table)
    face_the_warden(table)

    second_evening = table.dealer.begin_play_session(ALL)
    recap = second_evening.session.recap
    assert efforts(second_evening) == [6, 6]
    assert [scene.outcome for scene in recap.scenes] == ["WON", "RESTED", "SURRENDERED"]
    assert [(injury.limb, injury.level) for injury in recap.injuredPlayers[0].injuries] == [
        ("AIRWAYS", "BROKEN")
    ]
    rob_the_tomb(table, tomb, recap)

    asked = table.invite.request_seat(playerId=table.seats[0].id)
    table.dealer.grant_seat(tokenId=asked.tokenId)
    table.dealer.reclaim_session(tokenId=table.dealer.create_token(role="DEALER").tokenId)

    used = {move.name for move in table.viewer.see("log(first: 200) { nodes { name } }").log.nodes}
    used.add(table.dealer.delete_session().move.name)
    assert used >= NEED_MORE_THAN_A_GAME
