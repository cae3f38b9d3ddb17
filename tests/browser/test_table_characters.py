"""Ratings, saves and items, on two phones, the dealer's screen and the overlay."""

import pytest
from playwright.sync_api import expect

from tests.support.api_table import Table
from tests.support.rules_table import ranks
from tests.support.table_page import PHONE, visit


@pytest.fixture
def table(service):
    return Table(service, "Ada", "Bo")


def rank(form, rating, number):
    form.get_by_role("group", name=rating, exact=True).get_by_role("button", name=str(number)).click()


def test_a_character_is_made_on_a_phone_and_saves_a_teammates_lost_bet(table, open_page, axe):
    ada, bo = (visit(open_page, seat, PHONE) for seat in table.seats)
    dealer = visit(open_page, table.dealer)
    overlay = open_page(f"{table.service.url}/overlay#token={table.viewer.token}")

    bo.press("Ratings and items")
    form = bo.form("Set the ratings")
    rank(form, "Fight", 2)
    expect(form).to_contain_text("Grit save 1")
    rank(form, "Operate", 3)
    expect(form).to_contain_text("Grit save 2")
    expect(form.locator("button.primary")).to_have_text("Keep these, 5 of 6")
    rank(form, "Treat", 1)
    axe(bo.page)
    assert bo.fits
    bo.move("Set the ratings")
    bo.move("Add an item", {"What it is": "Rope"})

    table.stake(8)
    dealer.move("Make it unsafe")
    ada.move("Place a bet", {"Chips": 3, "Rating": "Fight 0"})
    expect(dealer.felt.locator(".rating")).to_have_text("Fight 0")
    expect(overlay.locator(".rating")).to_have_text("Fight 0")
    dealer.move("Report your own outcomes", "Loss")
    expect(dealer.status).to_contain_text("Bo can make a save")
    expect(dealer.form("Settle the bets")).to_contain_text("Pay out with no more saves")
    expect(bo.situation).to_have_text("You can make a save")
    expect(ada.form("Make a save for yourself")).to_have_count(0)
    expect(bo.form("Make a save for Ada")).to_contain_text("only a minor complication")
    axe(bo.page)
    bo.move("Make a save for Ada", by="Pay 2")
    expect(overlay.locator(".banner")).to_contain_text("Bo pays 2 effort to save Ada with grit")
    expect(dealer.form("Settle the bets")).to_contain_text("Bo has paid 2 to save it")
    session = dealer.move("Settle the bets")
    assert [player["effort"] for player in session["players"]] == [3, 4]
    assert (session["scene"]["stakes"], session["scene"]["complication"]["severity"]) == (6, "MINOR")

    expect(dealer.form("Resolve the complication")).to_contain_text("Bo has an item that could prevent it")
    expect(ada.form("Spend an item")).to_have_count(0)
    assert bo.move("Spend an item")["scene"]["complication"]["resolved"]
    expect(overlay.locator(".banner")).to_contain_text("Bo spends “Rope”")

    table.dealer.end_scene()
    table.dealer.open_downtime()
    assert not bo.move("Rest", "Ready an item")["players"][1]["items"][0]["spent"]


def test_a_half_filled_save_goes_with_its_bet_and_the_next_one_asks_first(table, open_page):
    table.stake(8)
    for seat in table.seats:
        seat.set_ratings(ratings=ranks(FIGHT=1))
        seat.place_bet(chips=1, rating="FIGHT")
    table.dealer.report_outcomes(outcomes=[{"actorId": seat.id, "outcome": "LOSS"} for seat in table.seats])
    ada = visit(open_page, table.seats[0], PHONE)
    own = ada.fill("Make a save for yourself", {"How": "I roll clear"})
    table.seats[1].make_save(forActorId=table.seats[0].id, chips=1)
    expect(own).to_have_count(0)
    ada.move("Make a save for Bo", by="Pay 1", confirm="Ada has been saved. This is for Bo.")


def test_a_prevented_complication_takes_the_dealers_draft_with_it(table, open_page):
    ada = table.seats[0]
    rope = ada.add_item(name="Rope").move.createdId
    table.stake(8)
    table.wager(ada, 1, "LOSS")
    form = visit(open_page, table.dealer).fill("Resolve the complication", {"What happens": "She slips"})
    ada.spend_item(itemId=rope, use="PREVENT_COMPLICATION")
    expect(form).to_have_count(0)


def test_a_table_that_uses_none_of_it_sees_one_way_to_begin(table, open_page):
    table.stake(8)
    table.seats[1].place_bet(chips=1)
    ada, dealer = visit(open_page, table.seats[0], PHONE), visit(open_page, table.dealer)
    words = ada.page.locator(".table").inner_text().lower()
    assert (words.count("rating"), words.count("item"), words.count("save")) == (1, 1, 0)
    assert dealer.move("Report your own outcomes", "Loss")["scene"]["action"]["status"] == "SETTLED"


def test_two_people_who_change_different_ratings_keep_both(table, open_page):
    ada = visit(open_page, table.seats[0], PHONE)
    ada.press("Ratings and items")
    rank(ada.form("Set the ratings"), "Fight", 3)
    table.dealer.set_ratings(actorId=table.seats[0].id, ratings=ranks(TREAT=3))
    expect(ada.form("Set the ratings")).to_contain_text("Acuity save 1")
    held = ada.move("Set the ratings")["players"][0]["ratings"]
    assert {each["rating"] for each in held if each["rank"]} == {"TREAT", "FIGHT"}


def test_a_question_is_one_of_the_usual_six_or_the_players_own(table, open_page):
    table.dealer.open_scene(title="The gate")
    ada = visit(open_page, table.seats[0], PHONE)
    expect(ada.form("Ask a question").locator("option")).to_have_count(7)
    asked = ada.move("Ask a question", {"Which question": "What could hurt us here?"})
    assert asked["scene"]["questions"][0]["text"] == "What could hurt us here?"
