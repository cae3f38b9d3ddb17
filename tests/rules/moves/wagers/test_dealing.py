import pytest

from stakehouse.rules.state.cards import DECK
from tests.support.rules_table import Table


@pytest.mark.parametrize(
    ("hand", "hits", "dealers", "draws", "totals", "outcome"),
    [
        pytest.param("K Q", "", "10 9", "", (20, 19), "WIN", id="a higher total"),
        pytest.param("J 8", "", "10 9", "", (18, 19), "LOSS", id="a lower total"),
        pytest.param("J 8", "", "9 9", "", (18, 18), "PUSH", id="equal totals"),
        pytest.param("2 2", "", "10 6", "6", (4, 22), "WIN", id="a bust dealer"),
        pytest.param("K 2", "Q", "10 7", "", (22, 17), "LOSS", id="a bust"),
        pytest.param("K 2", "Q", "10 6", "K", (22, 26), "LOSS", id="both bust"),
        pytest.param("A K", "", "10 9", "", (21, 19), "CRITICAL", id="blackjack"),
        pytest.param("A K", "", "10 6", "K", (21, 26), "CRITICAL", id="blackjack and a bust dealer"),
        pytest.param("10 A", "", "7 7", "7", (21, 21), "CRITICAL", id="blackjack against a drawn 21"),
        pytest.param("A K", "", "Q A", "", (21, 21), "PUSH", id="two blackjacks"),
        pytest.param("7 7", "7", "A Q", "", (21, 21), "LOSS", id="a drawn 21 against blackjack"),
        pytest.param("7 7", "7", "K Q", "", (21, 20), "WIN", id="a drawn 21 is no critical"),
        pytest.param("7 7", "7", "K 6", "5", (21, 21), "PUSH", id="two drawn 21s"),
        pytest.param("K 8", "", "A 6", "", (18, 17), "WIN", id="the dealer stands on a soft 17"),
        pytest.param("K 8", "", "A 5", "K 3", (18, 19), "LOSS", id="the dealer's soft 16 turns hard"),
        pytest.param("K 8", "", "A A", "A A 4", (18, 18), "PUSH", id="the dealer has four aces"),
        pytest.param("A A", "", "10 7", "", (12, 17), "LOSS", id="two aces are 12"),
        pytest.param("A A", "9", "10 7", "", (21, 17), "WIN", id="two aces and a nine"),
        pytest.param("A A", "A A 7", "10 7", "", (21, 17), "WIN", id="four aces and a seven"),
        pytest.param("A A", "K 8", "10 7", "", (20, 17), "WIN", id="both aces fall to one"),
        pytest.param("A A", "K Q", "10 7", "", (22, 17), "LOSS", id="aces can still bust"),
    ],
)
def test_each_kind_of_hand_has_its_outcome(table, ann, staked, hand, hits, dealers, draws, totals, outcome):
    ann.place_bet(chips=2)
    table.deal(f"{hand} {dealers} {hits} {draws}")
    for _ in hits.split():
        ann.play_hand(play="HIT")
    if totals[0] < 21:
        ann.play_hand(play="STAND")
    action = table.scene.action
    [bet] = action.bets
    assert (action.status, action.turn_actor_id) == ("REVEALED", None)
    assert ((bet.hand.value, action.dealer_hand.value), bet.outcome, bet.payout) == (totals, outcome, None)
    table.dealer.settle_action()
    assert ann.effort == {"CRITICAL": 9, "WIN": 8, "PUSH": 6, "LOSS": 4}[outcome]


@pytest.fixture
def bets(ann, bob, staked):
    bob.place_bet(chips=1)
    ann.place_bet(chips=2)


def test_each_action_has_its_own_shuffled_deck_of_52(table, ann, bets):
    first = table.game.deck
    table.settle("PUSH", "PUSH")
    ann.place_bet(chips=1)
    assert sorted(first) == sorted(table.game.deck) == list(range(52))
    assert first != table.game.deck
    assert len(set(map(str, DECK))) == 52


def test_cards_and_turns_go_in_seat_order_whoever_bet_first(table, ann, bob, bets):
    table.deal("2 3 4 5 KH 7 6")
    assert [table.scene.action.bet_of(seat.id).hand.value for seat in (ann, bob)] == [5, 9]
    for play in ("HIT", "STAND"):
        with table.refuses("NOT_YOUR_TURN"):
            bob.play_hand(play="STAND")
        ann.play_hand(play=play)
    assert table.scene.action.turn_actor_id == bob.id


def test_a_blackjack_on_the_deal_has_no_turn(table, bob, bets):
    table.deal("A K 4 5 K 7")
    assert table.scene.action.turn_actor_id == bob.id


def test_the_dealers_first_card_lies_face_down_and_counts_for_nothing_until_the_reveal(table, ann, bob, bets):
    table.deal("2 3 4 5 KH 7")
    hand = table.scene.action.dealer_hand
    assert (hand.cards[0], hand.value, str(table.game.hole_card)) == (None, 7, "the king of hearts")
    ann.play_hand(play="STAND")
    bob.play_hand(play="STAND")
    assert table.told[-1] == "The dealer shows the king of hearts and the seven of clubs: 17."


def test_nothing_is_dealt_or_played_without_bets(table, dealer, ann, staked):
    with table.refuses("WRONG_PHASE"):
        dealer.deal()
    ann.place_bet(chips=1)
    with table.refuses("WRONG_PHASE"):
        ann.play_hand(play="HIT")


def test_cards_on_the_table_hold_off_bets_withdrawals_another_deal_and_settling(table, dealer, ann, bets):
    cy = table.join("Cy")
    table.deal("2 3 4 5 K 7")
    for move in (
        lambda: cy.place_bet(chips=1),
        ann.withdraw_bet,
        dealer.deal,
        lambda: table.settle("WIN", "WIN"),
    ):
        with table.refuses("WRONG_PHASE"):
            move()


def test_the_dealer_may_overrule_one_outcome_and_leave_the_rest(table, dealer, ann, bob, bets):
    table.deal("A K A Q 10 7")
    with table.refuses("EXCHANGE_OPEN"):
        dealer.retreat()
    dealer.settle_action(outcomes=[{"actorId": bob.id, "outcome": "LOSS"}])
    assert (ann.effort, bob.effort) == (9, 5)


@pytest.mark.parametrize(("move", "efforts"), [("retreat", (4, 5)), ("end_scene", (6, 6))])
def test_hands_in_play_are_lost_by_a_retreat_and_returned_by_ending_the_scene(
    table, ann, bob, bets, move, efforts
):
    table.deal("2 3 4 5 K 7")
    getattr(table.dealer, move)()
    action = table.scene.action
    assert (action.status, action.dealer_hand.cards[0], (ann.effort, bob.effort)) == (
        "CANCELLED",
        None,
        efforts,
    )


def test_a_table_that_uses_up_the_deck_plays_on_with_a_new_one():
    table = Table(*(f"Player {n}" for n in range(32)))
    table.stake(100)
    for seat in table.seats:
        seat.place_bet(chips=1)
    table.dealer.deal()
    first_deck = [str(card) for bet in table.scene.action.bets[:26] for card in bet.hand.cards]
    assert sorted(first_deck) == sorted(map(str, DECK))
    while turn := table.scene.action.turn_actor_id:
        table.dealer.play_hand(actorId=turn, play="HIT")
    table.dealer.settle_action()
    assert all(bet.hand.value >= 21 and bet.payout is not None for bet in table.scene.action.bets)
