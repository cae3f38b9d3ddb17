"""A draft belongs to the thing that it is about, and what is sent is what was shown."""

import pytest
from playwright.sync_api import expect

from tests.support.api_table import Table
from tests.support.table_page import PHONE, open_conflict, visit

TRAITS = [{"name": name, "kind": "IDEAL", "dice": "d6"} for name in ("First", "Second", "Third")]


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob")


def overtaken_by(person, slug, move):
    """Lets another move land between the press of a button and its arrival."""

    def first(route):
        move()
        route.continue_()

    person.page.route(f"**/moves/{slug}", first, times=1)


def test_a_goal_goes_with_its_scene(table, open_page):
    table.dealer.open_scene(title="The gate", goal="Get in")
    dealer = visit(open_page, table.dealer)
    dealer.fill("Place the stakes", {"Goal": "Get in quietly"})
    table.dealer.end_scene()
    table.dealer.open_scene(title="The roof", goal="Get down")
    expect(dealer.felt).to_contain_text("The roof")
    assert dealer.move("Place the stakes")["scene"]["goal"] == "Get down"


def test_dealt_cards_replace_an_outcome_that_was_picked_before_them(table, open_page):
    table.stake(8)
    table.seats[0].place_bet(chips=1)
    dealer = visit(open_page, table.dealer)
    dealer.fill("Report your own outcomes", "Critical", {"How it plays out": "In the dark"})
    if table.dealer.deal().session.scene.action.turnActorId:
        table.seats[0].play_hand(play="STAND")
    dealt = table.scene.action.bets[0].outcome
    expect(dealer.form("Settle the bets").locator("[aria-pressed=true]")).to_have_text(dealt.title())
    assert dealer.move("Settle the bets")["scene"]["action"]["bets"][0]["outcome"] == dealt
    expect(dealer.log).to_contain_text("In the dark")


def test_a_buy_ins_notes_stay_on_their_limbs(table, open_page):
    table.dealer.adjust_effort(actorId=table.seats[0].id, delta=-6)
    ann = visit(open_page, table.seats[0], PHONE)
    notes = {"Left arm:": "cut", "Guts:": "punched", "Left leg:": "twisted"}
    ann.move("Buy in", "Left arm", "Guts", "Left leg", notes, "Right eye")
    written = {injury.limb: injury.notes for injury in table.seats[0].player.injuries}
    assert written == {"GUTS": ["punched"], "LEFT_LEG": ["twisted"], "RIGHT_EYE": []}


def test_an_edit_stays_on_its_trait_and_waits_if_that_goes(table, open_page):
    seat = table.seats[0]
    seat.update_sheet(traits=TRAITS)
    ann = visit(open_page, seat, PHONE)
    form = ann.fill("Edit the sheet")
    form.get_by_label("Dice").nth(1).fill("4d6")
    table.dealer.update_sheet(actorId=seat.id, traits=TRAITS[1:])
    expect(form.get_by_label("Trait", exact=True).first).to_have_value("Second")
    ann.move("Edit the sheet")
    assert [(trait.name, trait.dice) for trait in seat.player.traits] == [("Second", "4d6"), ("Third", "1d6")]

    ann.fill("Edit the sheet", {"Dice": "2d8"})
    table.dealer.update_sheet(actorId=seat.id, traits=TRAITS[2:])
    expect(form).to_contain_text("“Dice (Second)” is no longer possible")


def test_a_form_waits_when_an_update_takes_away_a_filled_in_field(table, open_page):
    table.stake(8)
    table.wager(table.seats[0], 1, "LOSS")
    dealer = visit(open_page, table.dealer)
    form = dealer.fill("Resolve the complication", {"Change the stakes": 3})
    table.seats[1].place_bet(chips=1)
    expect(form).to_contain_text("“Change the stakes” is no longer possible")
    dealer.submit(form)
    expect(form.get_by_role("alert")).to_contain_text("The table has changed")
    assert not table.scene.complication.resolved

    table.seats[1].withdraw_bet()
    expect(form.get_by_label("Change the stakes", exact=True)).to_have_value("3")
    assert dealer.move("Resolve the complication")["scene"]["stakes"] == 11


def test_a_choice_that_is_taken_away_is_not_replaced(table, open_page):
    table.join("Cy")
    dealer = visit(open_page, table.dealer)
    dealer.tab("Fix")
    form = dealer.fill("Adjust effort", {"Player": "Bob"})
    table.dealer.remove_player(playerId=table.seats[1].id)
    expect(form).to_contain_text("Choose again")
    expect(form.get_by_label("Player").locator(":checked")).to_have_text("Choose…")


def test_a_default_stays_as_it_was_under_someones_hand(table, open_page):
    scenes = [table.dealer.prepare_scene(title=title).move.createdId for title in ("The gate", "The roof")]
    dealer = visit(open_page, table.dealer)
    dealer.form("Open a prepared scene").get_by_text("Scene", exact=True).click()
    table.dealer.reorder_prepared_scene(preparedSceneId=scenes[1], place=1)
    expect(dealer.page.get_by_role("option").first).to_have_text("The roof")
    assert dealer.move("Open a prepared scene")["scene"]["title"] == "The gate"


def test_typed_words_outlast_folding_and_a_reload(table, open_page):
    open_conflict(table, table.seats[0])
    table.seats[0].surrender()
    ann, dealer = visit(open_page, table.seats[0], PHONE), visit(open_page, table.dealer)
    ann.fill("Tell the cliffhanger", {"What is left hanging?": "The rope"})
    dealer.tab("Prepare")
    dealer.fill("Prepare a scene", {"Private notes": "The butler"})
    for person, label in ((ann, "Tell the cliffhanger"), (dealer, "Prepare a scene")):
        person.press(label)
        expect(person.form(label)).to_contain_text("(draft)")
        person.page.reload()
    dealer.tab("Prepare")
    expect(ann.fill("Tell the cliffhanger").get_by_label("What is left hanging?")).to_have_value("The rope")
    expect(dealer.fill("Prepare a scene").get_by_label("Private notes")).to_have_value("The butler")


def test_an_edit_sends_only_its_change_and_waits_if_someone_made_the_same_one_first(table, open_page):
    scene = table.dealer.prepare_scene(title="The gate", goal="Get in").move.createdId
    dealer = visit(open_page, table.dealer)
    dealer.tab("Prepare")
    dealer.fill("Edit", {"Goal": "Get out"})
    overtaken_by(
        dealer, "edit-*", lambda: table.dealer.edit_prepared_scene(preparedSceneId=scene, notes="Hush")
    )
    [plan] = dealer.move("Edit")["preparation"]["scenes"]
    assert (plan["goal"], plan["notes"]) == ("Get out", "Hush")

    form = dealer.fill("Edit", {"Title": "Mine"})
    overtaken_by(
        dealer, "edit-*", lambda: table.dealer.edit_prepared_scene(preparedSceneId=scene, title="Theirs")
    )
    dealer.submit(form)
    expect(form).to_contain_text("Someone else has made this “Theirs”")
    assert table.dealer.see().preparation.scenes[0].title == "Theirs"
    assert dealer.move("Edit", "Keep mine")["preparation"]["scenes"][0]["title"] == "Mine"


def test_a_move_passes_others_that_leave_it_meaning_the_same_but_never_lands_in_another_scene(
    table, open_page
):
    table.stake(8)
    ann = visit(open_page, table.seats[0], PHONE)
    overtaken_by(ann, "place-bet", lambda: table.seats[1].place_bet(chips=2))
    assert len(ann.move("Place a bet")["scene"]["action"]["bets"]) == 2

    ann.move("Withdraw the bet")
    overtaken_by(ann, "place-bet", lambda: (table.dealer.end_scene(), table.stake(5)))
    ann.submit(ann.form("Place a bet"))
    expect(ann.page.get_by_role("alert")).to_contain_text("was not done")
    assert table.scene.action is None


def test_a_refusal_is_in_plain_words_at_its_field_and_goes_with_the_evening(table, open_page):
    dealer = visit(open_page, table.dealer)
    form = dealer.fill("Add an obstacle", {"Name": "\u200b", "Trait": "Cold", "Dice": "lots"})
    dealer.submit(form)
    expect(form.locator("label:has([aria-invalid=true]) + [role=alert]")).to_have_text(
        "This cannot be blank."
    )
    dealer.submit(dealer.fill("Add an obstacle", {"Name": "The Ridge"}))
    expect(form.get_by_label("Dice")).to_have_attribute("aria-invalid", "true")
    expect(form.get_by_role("group").get_by_role("alert")).to_contain_text("Could not read “lots” as dice")
    table.dealer.begin_play_session()
    expect(form.get_by_role("alert")).to_have_count(0)
    expect(form.get_by_label("Dice")).to_have_value("lots")


def test_undo_leaves_preparation_alone_and_redo_goes_as_far_from_its_own_place(table, open_page):
    table.stake(8)
    table.wager(table.seats[0], 2, "WIN")
    table.dealer.prepare_scene(title="The roof", notes="Hush")
    dealer = visit(open_page, table.dealer)
    places = [dealer.button(words).bounding_box() for words in ("Undo", "Redo")]
    for _ in range(3):
        session = dealer.move("Undo")
    assert (session["scene"], session["preparation"]["scenes"][0]["notes"]) == (None, "Hush")
    assert [dealer.button(words).bounding_box() for words in ("Undo", "Redo")] == places
    for _ in range(3):
        dealer.move("Redo")
    expect(dealer.stakes).to_have_text("6")
    expect(dealer.button("Redo")).to_be_disabled()
