"""What the overlay shows."""

import re
from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.api_table import ALL, Table
from tests.support.conflicts import open_conflict, played, traits
from tests.support.overlay_page import HIDE, MARKUP, choose, on_air, rolled, see_banners

LAYOUTS = ("lower-third", "stakes", "vertical", "full")


@pytest.fixture
def table(service):
    return Table(service, "Ann", "Bob", playersReportDice=True)


@pytest.fixture
def overlay(open_page):
    return partial(on_air, open_page)


def test_it_follows_a_wager_scene_from_the_stakes_to_cleared(table, overlay, axe):
    ann, bob = table.seats
    page = overlay(table)
    stakes = page.get_by_test_id("stakes")
    expect(stakes).to_have_count(0)
    page.evaluate("""() => new MutationObserver(() => { window.flown = true })
        .observe(document.getElementById("flights"), { childList: true })""")

    table.stake()
    expect(stakes).to_have_text("8")
    expect(page.locator(".goal")).to_have_text("Get in")
    ann.place_bet(chips=5)
    bob.place_bet(chips=2)
    expect(page.locator(".bet")).to_have_text(["5", "2"])
    expect(page.locator(".effort")).to_have_text(["1", "4"])

    action = table.dealer.deal(ALL).session.scene.action
    expect(page.locator(".seat .hand-value")).to_have_text([str(bet.hand.value) for bet in action.bets])
    # Two blackjacks end the turns at once, and show the hole card.
    expect(page.get_by_label("a card face down")).to_have_count(1 if action.status == "PLAYING" else 0)
    while turn := table.scene.action.turnActorId:
        table.dealer.play_hand(actorId=turn, play="STAND")
    expect(page.locator(".dealer .hand-value")).to_have_text(str(table.scene.action.dealerHand.value))

    outcomes = [{"actorId": ann.id, "outcome": "WIN"}, {"actorId": bob.id, "outcome": "PUSH"}]
    table.dealer.settle_action(outcomes=outcomes)
    expect(stakes).to_have_text("3")
    expect(page.locator(".seat-remark")).to_have_text(["Win +5", "Push"])
    expect(page.locator(".effort")).to_have_text(["11", "6"])
    assert page.evaluate("window.flown")
    axe(page)

    table.wager(bob, 3, "WIN")
    see_banners(page, "Cleared")
    expect(stakes).to_have_text("0")
    expect(page.locator(".stack b")).to_have_text("7")
    expect(page.locator(".flying-chip")).to_have_count(0)


def test_it_follows_a_conflict_and_everything_that_players_write_stays_text(table, overlay, axe):
    ann, bob = table.seats
    table.dealer.rename_session(name=f"Table {MARKUP}")
    table.dealer.rename_actor(actorId=ann.id, name=f"Ann {MARKUP}")
    table.dealer.add_stack(name=f"Stack {MARKUP}", chips=3)
    page = overlay(table)

    def see_as_text(*labels):
        for label in labels:
            expect(page.locator("main")).to_contain_text(f"{label} {MARKUP}")
        assert page.locator("img, i").count() == 0

    see_as_text("Table", "Ann", "Stack")
    table.dealer.open_scene(title=f"Title {MARKUP}", goal=f"Goal {MARKUP}")
    see_as_text("Title", "Goal")
    table.dealer.end_scene()

    made = table.dealer.add_obstacle(name=f"River {MARKUP}", traits=traits(Current="2d8"))
    ann.update_sheet(traits=traits(Grit="3d6"))
    open_conflict(table.dealer, [ann], [played(SimpleNamespace(id=made.move.createdId), by=bob)])
    expect(page.locator(".side-stakes")).to_have_text(["Cross the river", "Sink the boat"])
    table.dealer.edit_scene(sides=[{"name": f"Side {MARKUP}", "stakes": f"Prize {MARKUP}"}] * 2)
    see_as_text("River", "Side", "Prize")

    ann.make_challenge(dieIds=rolled(ann.roll_in(trait="Grit", faces=[5, 5, 5])))
    expect(page.get_by_label("d6 showing 5")).to_have_count(3)
    bob.take_stand(dieIds=rolled(bob.roll_in(trait="Current", faces=[7, 7])))
    expect(page.locator(".exchange-half.won")).to_contain_text("Challenge · Ann")
    expect(page.locator(".side").last).to_contain_text("Burnout 2")
    expect(page.locator(".odds")).to_have_text("23% epiphany")  # Two d8: 15 in 64.
    axe(page)

    roll = rolled(bob.surrender(tryForEpiphany=True, faces=[1, 4], narration=f"Yield {MARKUP}"))
    bob.keep_epiphany(dieId=roll[0])
    bob.narrate_cliffhanger(text=f"Dam {MARKUP}", twist=f"Twist {MARKUP}")
    see_as_text("Yield", "Dam")
    expect(page.locator(".side-name .tag")).to_have_text(["Won", "Lost"])
    see_banners(page, "Surrender", "Stakes won", "Epiphany", "Cliffhanger")
    choose(page, "layout=stakes")
    expect(page.locator(".side-aim .tag")).to_have_text(["Won", "Lost"])


def test_a_hidden_source_keeps_true_stakes_and_saves_up_no_banners(service, overlay):
    table = Table(service, "Ann")
    [ann] = table.seats
    table.stake(20)
    page = overlay(table)
    page.evaluate("() => { window.requestAnimationFrame = () => 0 }")
    table.wager(ann, 6, "WIN")
    expect(page.get_by_test_id("stakes")).to_have_text("14")

    table.wager(ann, 12, "LOSS")
    expect(page.locator(".banner h2")).to_have_text("Felted")
    page.evaluate(HIDE, True)
    assert page.locator(".banner").count() == 0
    table.dealer.adjust_effort(actorId=ann.id, delta=5)
    table.stake(5)
    table.wager(ann, 5, "WIN")
    table.join("Bob")
    expect(page.locator(".seat")).to_have_count(2)
    assert page.get_by_test_id("stakes").text_content() == "0"
    assert page.locator(".banner").count() == 0


def test_undo_takes_a_banner_off_the_air(table, overlay):
    table.stake(2)
    page = overlay(table)
    table.wager(table.seats[0], 2, "WIN")
    expect(page.locator(".banner h2")).to_have_text("Cleared")
    table.dealer.undo()
    expect(page.locator(".banner")).to_have_count(0, timeout=2000)
    expect(page.get_by_test_id("stakes")).to_have_text("2")


def test_options_follow_the_fragment_and_a_full_table_fits_every_layout(service, overlay):
    table = Table(
        service, *(f"Wolfgang Amadeus Featherstonehaugh {n}" for n in range(8)), stacks=(40, 5, 1, 1)
    )
    table.dealer.open_scene(title="Long " * 24, goal="Longer " * 99, stakes={"chips": 40})
    for seat in table.seats:
        seat.place_bet("move { id }", chips=1, description="Try " * 40)
    table.dealer.deal()
    while turn := table.scene.action.turnActorId:
        table.dealer.play_hand("move { id }", actorId=turn, play="STAND")
    table.dealer.settle_action(outcomes=[{"actorId": seat.id, "outcome": "LOSS"} for seat in table.seats])
    page = overlay(table, reduced_motion="reduce")
    page.evaluate("window.notReloaded = true")
    edges = """() => {
        const boxes = [...document.querySelectorAll(".felt, .medallion, .seat, .card")]
            .map((part) => part.getBoundingClientRect());
        const of = (edge) => boxes.map((box) => box[edge]);
        return [Math.min(...of("left")), Math.min(...of("top")),
            Math.max(...of("right")), Math.max(...of("bottom"))];
    }"""
    for width, height in [(1920, 1080), (800, 600)]:
        page.set_viewport_size({"width": width, "height": height})
        for layout, scale in [(name, n) for n in (1, 2) for name in LAYOUTS]:
            choose(page, f"layout={layout}&scale={scale}")
            expect(page.locator("html")).to_have_attribute("data-layout", layout)
            left, top, right, bottom = page.evaluate(edges)
            assert 0 <= left < right <= width
            assert (height * 0.65 if (layout, scale) == ("lower-third", 1) else 0) <= top < bottom <= height
            assert page.locator(".seat").count() == (0 if layout == "stakes" else 8)
            if layout != "stakes":
                complication = page.locator(".complication").bounding_box()
                highest_card = page.locator(".seat .card").first.bounding_box()
                assert complication["y"] + complication["height"] < highest_card["y"]

    choose(page, "theme=Midnight&layout=nonsense&scale=99")
    expect(page.locator("html")).to_have_attribute("data-theme", "midnight")
    expect(page.locator("html")).to_have_attribute("data-layout", "full")
    expect(page.locator("html")).to_have_css("--scale", "2")
    assert page.evaluate("window.notReloaded")


def test_a_long_name_takes_the_room_that_there_is(service, overlay):
    page = overlay(Table(service, "Wolfgang Amadeus Featherstonehaugh III", "Bo"), size=(1920, 1080))
    for layout in ("full", "lower-third"):
        choose(page, f"layout={layout}")
        expect(page.locator("html")).to_have_attribute("data-layout", layout)
        name = page.locator(".character .name-tag span").first
        assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth")


def test_it_is_transparent_and_takes_custom_css_as_obs_adds_it(table, overlay):
    page = overlay(table)
    for layer in ("html", "body"):
        expect(page.locator(layer)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    choose(page, "theme=midnight")
    page.evaluate("""() => {
        const style = document.createElement("style");
        style.textContent = ":root { --felt: rgb(1, 2, 3) }";
        document.head.append(style);
    }""")
    expect(page.locator(".seats")).to_have_css("background-image", re.compile(r"rgb\(1, 2, 3\)"))


def test_another_page_may_frame_it(table, open_page):
    page = open_page(f"{table.service.url}/healthz")
    page.set_content(f'<iframe src="overlay#token={table.viewer.token}"></iframe>')
    expect(page.frame_locator("iframe").locator(".seat")).to_have_count(2)


def test_only_a_live_viewer_token_shows_the_table(table, open_page):
    page = open_page()
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    for token, notice in [
        (table.dealer.token, "This is not an overlay link"),
        ("", "This link is incomplete"),
        (table.seats[0].token, "This is not an overlay link"),
        (table.viewer.token[:-3], "This link does not work"),
        (table.invite.token, "This is not an overlay link"),
    ]:
        page.goto(f"{table.service.url}/overlay#token={token}")
        expect(page.get_by_role("alert")).to_contain_text(notice)
    assert not sockets

    page.goto(f"{table.service.url}/overlay#token={table.viewer.token}")
    expect(page.locator(".seat")).to_have_count(2)
    table.dealer.revoke_token(tokenId=table.viewer.identity.tokenId)
    expect(page.get_by_role("alert")).to_contain_text("revoked")
    expect(page.locator(".seat")).to_have_count(0)
