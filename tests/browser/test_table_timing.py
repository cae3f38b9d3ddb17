"""What a screen does when the table moves under someone's finger, or while they look elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_table_turns import TRAITS, face, obstacle
from tests.support.api_table import Table
from tests.support.table_page import PHONE, visit


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob")


def dealt_to_two(service):
    """A table where Ann and then Bob must play."""
    while True:
        table = Table(service, "Ann", "Bob")
        table.stake(8)
        for seat in table.seats:
            seat.place_bet(chips=1)
        action = table.dealer.deal().session.scene.action
        if action.turnActorId and all(bet.hand.value < 21 for bet in action.bets):
            return table


def test_a_tap_meant_for_one_hand_does_not_land_on_the_next(service, open_page):
    table = dealt_to_two(service)
    dealer = visit(open_page, table.dealer, PHONE)
    expect(dealer.button("Hit as Ann")).to_be_visible()
    dealer.page.clock.set_fixed_time(2_000_000_000)
    version = table.seats[0].play_hand(play="STAND").session.version
    dealer.press("Hit as Bob")
    expect(dealer.page.get_by_role("alert")).to_have_text("The turn has just passed to Bob.")
    assert table.version == version


def test_a_player_stays_with_their_obstacle_and_an_old_draft_does_not_hide_its_turn(table, open_page):
    ann, bob = table.seats
    ann.update_sheet(traits=TRAITS)
    phone = visit(open_page, bob, PHONE)
    phone.fill("Edit the sheet", {"Character's name": "Kestrel"})
    face(table, [obstacle(table, "Warlord") | {"playedById": bob.id}], [{"actorId": ann.id}])
    expect(phone.button("Go to the turn of Warlord")).to_be_visible()

    phone.page.clock.set_fixed_time(4_000_000_000)
    table.dealer.narrate(text="A minute later.")
    phone.press("Warlord")
    phone.move("Roll in a trait", by="Grit")
    phone.fill("Make a Challenge").locator(".pickable").first.click()
    phone.move("Make a Challenge")
    expect(phone.situation).to_have_text("Waiting for Ann")
    expect(phone.button("Warlord")).to_have_attribute("aria-pressed", "true")


def test_a_new_obstacle_takes_the_second_side_from_a_player_whom_nobody_put_there(table, open_page):
    for seat in table.seats:
        seat.update_sheet(traits=TRAITS)
    dealer = visit(open_page, table.dealer)
    dealer.fill("Open a conflict", {"Title": "The pass", "If the first": "Through", "If the second": "Back"})
    obstacle(table, "Warlord")
    expect(dealer.page.locator(".lineup")).to_have_count(3)
    sides = dealer.move("Open a conflict")["scene"]["conflict"]["sides"]
    assert [len(side["members"]) for side in sides] == [2, 1]


def test_a_waiting_complication_is_said_and_not_dropped_unasked(table, open_page):
    table.stake(8)
    table.dealer.set_position(position="UNSAFE")
    table.wager(table.seats[0], 1, "LOSS")
    table.dealer.retreat()
    dealer = visit(open_page, table.dealer, PHONE)
    expect(dealer.situation).to_have_text("A complication is waiting")
    expect(dealer.page.get_by_role("button", name="Resolve", exact=True)).to_be_in_viewport()
    dealer.press("Take downtime")
    expect(dealer.page.get_by_role("alert")).to_contain_text("The complication is not resolved")

    table.dealer.resolve_complication()
    expect(dealer.page.get_by_role("alert")).to_have_count(0)


def test_a_request_for_a_seat_is_in_view_wherever_the_dealer_has_scrolled(table, open_page):
    dealer = visit(open_page, table.dealer, PHONE)
    dealer.press("Fix")
    dealer.page.locator(".moves form").last.scroll_into_view_if_needed()
    table.invite.request_seat(playerId=table.seats[1].id)
    expect(dealer.button("Let them in")).to_be_in_viewport()
