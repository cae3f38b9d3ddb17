"""The overlay's characters, odds, ticker, sound and delay."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.api_table import ALL, Table
from tests.support.overlay_page import HIDE, MARKUP, choose, on_air, see_banners

COUNT_NOTES = """() => {
    window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at) };
}"""
RECORD_TURNS = """() => {
    window.seen = new Set();
    const onTurn = () => document.querySelector(".turn .character")?.textContent;
    const record = () => window.seen.add(`${onTurn()} ${document.querySelectorAll(".odds").length}`);
    record();
    new MutationObserver(record).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
HIDDEN_BELOW = """(words, share) => {
    const [rolling] = words.getAnimations();
    rolling.currentTime = share * rolling.effect.getTiming().duration;
    return words.getBoundingClientRect().bottom - words.parentElement.getBoundingClientRect().bottom;
}"""


@pytest.fixture
def table(service):
    table = Table(service, "Ann", "Bob")
    table.stake(20)
    return table


def deal_two_open_hands(table):
    """A 21 on the deal has no turn, so deal afresh until there is none."""
    while True:
        for seat in table.seats:
            seat.place_bet("move { id }", chips=1)
        action = table.dealer.deal(ALL).session.scene.action
        if action.status == "PLAYING" and all(bet.hand.value < 21 for bet in action.bets):
            return
        while turn := table.scene.action.turnActorId:
            table.dealer.play_hand(actorId=turn, play="STAND")
        table.dealer.settle_action(outcomes=[{"actorId": seat.id, "outcome": "PUSH"} for seat in table.seats])


def expect_odds(page, table, on_turn):
    """The service's own odds, as they are now."""
    odds = table.viewer.see("odds { win bust }").odds
    expect(page.locator(".odds")).to_have_count(len(odds))
    for bar, hand in zip(page.locator(".odds").all(), odds, strict=True):
        assert float(bar.evaluate("(bar) => bar.style.getPropertyValue('--win')")) == hand.win
        assert read_percent(bar.locator(".win b")) == pytest.approx(hand.win, abs=0.0051)
    assert read_percent(page.locator(".chance.bust b")) == pytest.approx(odds[on_turn].bust, abs=0.0051)


def stop_clock(page):
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


def read_percent(figure):
    return float(figure.text_content().strip("<>%")) / 100


def test_a_seat_tells_who_they_are_what_they_attempt_and_how_hurt_they_are(table, open_page):
    ann, _ = table.seats
    ann.update_sheet(character=f"Voss {MARKUP}")
    table.dealer.set_injury(actorId=ann.id, limb="LEFT_ARM", level="BROKEN")
    ann.place_bet(chips=1, description=f"Pick {MARKUP}")
    page = on_air(open_page, table, reduced_motion="reduce")
    expect(page.locator(".character")).to_have_text([f"Voss {MARKUP}", "Bob"])
    expect(page.locator(".played-by")).to_have_text(["Ann", ""])
    expect(page.locator(".attempt")).to_have_text(f"Pick {MARKUP}")
    expect(page.locator(".wounds .broken")).to_have_count(1)
    expect(page.get_by_text("Near death")).to_have_count(0)

    table.dealer.set_injury(actorId=ann.id, limb="GUTS", level="BROKEN")
    ann.narrate(text=f"Ouch {MARKUP}")
    expect(page.locator(".seat").first).to_contain_text("Near death")
    expect(page.locator(".ticker")).to_contain_text(f"Voss {MARKUP} Ouch {MARKUP}")
    assert page.locator("img, i").count() == 0

    expect(page.locator(".seat .monogram").last).to_have_attribute("data-letters", "B")
    picture = page.screenshot(clip={"x": 0, "y": 0, "width": 64, "height": 64})
    ann.set_portrait(picture=base64.b64encode(picture).decode())
    page.wait_for_function("() => document.querySelector('.portrait img')?.naturalWidth > 0")


def test_criticals_buy_ins_and_deaths_get_their_moment_and_a_sound_only_if_asked(table, open_page):
    ann, bob = table.seats
    ann.update_sheet(character="Voss")
    page = on_air(open_page, table)
    stop_clock(page)
    page.evaluate(COUNT_NOTES)
    page.mouse.click(1, 1)  # Unlike OBS, a browser plays nothing before a click.
    for seat in table.seats:
        seat.place_bet(chips=2)
    table.dealer.settle_action(outcomes=[{"actorId": seat.id, "outcome": "CRITICAL"} for seat in (ann, bob)])
    expect(page.locator(".banner-who")).to_have_text("Voss and Bob")
    see_banners(page, "Critical")
    assert page.evaluate("window.notes") == 0

    choose(page, "sound=on")
    table.wager(ann, 9, "LOSS")
    ann.buy_in(injuries=[{"limb": "GUTS"}] * 3, acceptDeath=True)
    expect(page.locator(".banner .figure .lost")).to_have_count(1)
    see_banners(page, "Buy-in", "Fallen")
    assert page.evaluate("window.notes") > 0


def test_odds_change_with_the_cards_and_are_never_those_of_another_state(table, open_page):
    deal_two_open_hands(table)
    page = on_air(open_page, table)
    expect_odds(page, table, on_turn=0)

    stop_clock(page)
    page.evaluate(RECORD_TURNS)
    held = []
    page.route("**/odds", lambda route: held.append(route))
    for move in (lambda: table.seats[0].play_hand(play="STAND"), table.dealer.undo):
        with page.expect_request("**/odds"):
            move()
    # What was asked on Bob's turn is answered when it is Ann's again.
    for place in range(2):
        with page.expect_request_finished():
            page.evaluate("0")
            held[place].continue_()
    page.unroute("**/odds")
    expect_odds(page, table, on_turn=0)
    assert page.evaluate("[...window.seen]") == ["Ann 2"]

    table.seats[0].play_hand(play="STAND")
    expect(page.locator(".turn .character")).to_have_text("Bob")
    expect_odds(page, table, on_turn=1)
    assert page.evaluate("[...window.seen]") == ["Ann 2", "Bob 2"]


def test_play_goes_on_without_odds_that_do_not_come_and_none_are_asked_for_when_off(table, open_page):
    page = on_air(open_page, table)
    asked = []
    page.route("**/odds", lambda route: asked.append(route))
    deal_two_open_hands(table)
    expect(page.locator(".seat-remark").first).to_have_text("Hit or stand?")

    choose(page, "odds=off")
    table.dealer.narrate(text="Now")
    expect(page.locator(".ticker")).to_contain_text("Now")
    asked.clear()
    table.seats[0].play_hand(play="STAND")
    expect(page.locator(".turn .character")).to_have_text("Bob")
    assert not asked


def test_the_ticker_reads_out_a_long_narration(table, open_page):
    page = on_air(open_page, table)
    stop_clock(page)
    line = page.locator(".ticker p")
    words = [f"word{n}" for n in range(30)]
    table.dealer.narrate(text=" ".join(words))
    expect(line).to_contain_text("word0 ")
    first = line.text_content()
    page.clock.fast_forward(12_000)
    expect(line).to_contain_text("word29")
    assert (first + line.text_content()).replace("…", " ").split() == words
    page.clock.fast_forward(12_000)
    expect(line).to_have_count(0)


@pytest.mark.parametrize(
    ("options", "place"),
    [
        ("layout=lower-third", ".banner"),
        ("layout=lower-third", ".plaque"),
        ("piece=previously", ".previously"),
    ],
)
def test_a_long_cliffhanger_rolls_on_to_the_end_of_its_twist(table, open_page, options, place):
    ann, bob = table.seats
    bob.surrender()
    ann.surrender()
    page = on_air(open_page, table, options)
    stop_clock(page)
    ann.narrate_cliffhanger(text="The bridge burns. " * 30, twist="It was Bob.")
    words = page.locator(f"{place} .rolling > span")
    expect(words).to_contain_text("The twist: “It was Bob.”")
    page.clock.fast_forward(20_000)
    assert words.evaluate(HIDDEN_BELOW, 0) > 10
    assert words.evaluate(HIDDEN_BELOW, 0.9) == pytest.approx(0, abs=1)


def test_a_delay_holds_back_everything_and_survives_a_hidden_source(table, open_page):
    ann, bob = table.seats
    page = open_page(reduced_motion="reduce")
    page.clock.install()
    with page.expect_websocket() as opening:
        page.goto(f"{table.service.url}/overlay#token={table.viewer.token}&delay=300")
    heard = []
    opening.value.on("framereceived", lambda frame: heard.append(frame))
    stakes = page.get_by_test_id("stakes")

    def hear(words):
        while not any(words in frame for frame in heard):
            opening.value.wait_for_event("framereceived")
        page.evaluate("0")

    choose(page, "delay=0")
    expect(stakes).to_have_text("20")
    choose(page, "delay=300")
    table.wager(ann, 2, "CRITICAL")
    table.dealer.narrate(text="The lock gives")
    hear("The lock gives")
    page.clock.fast_forward(280_000)
    assert (stakes.text_content(), page.locator(".banner, .ticker").count()) == ("20", 0)
    page.clock.fast_forward(20_000)
    expect(page.locator(".banner h2")).to_have_text("Critical")
    expect(page.locator(".ticker")).to_contain_text("The lock gives")
    expect(stakes).to_have_text("17")

    # Of what is heard while hidden, only what falls due afterwards is announced.
    page.evaluate(HIDE, True)
    table.wager(bob, 2, "CRITICAL")
    table.dealer.narrate(text="Unseen")
    hear("Unseen")
    page.clock.fast_forward(200_000)
    table.dealer.retreat()
    hear("TEAM_RETREATED")
    page.clock.fast_forward(150_000)
    page.evaluate(HIDE, False)
    assert (stakes.text_content(), page.locator(".banner").count()) == ("14", 0)
    page.clock.fast_forward(150_000)
    expect(page.locator(".banner h2")).to_have_text("Retreat")


def test_a_delayed_hand_keeps_the_odds_that_it_had(table, open_page):
    deal_two_open_hands(table)
    page = on_air(open_page, table)
    choose(page, "delay=300")
    with page.expect_request_finished(lambda request: request.url.endswith("/odds")):
        table.seats[0].play_hand(play="STAND")
    bust = table.viewer.see("odds { bust }").odds[1].bust
    page.evaluate("fetch('healthz').then(() => 0)")  # By when it has read the answer.
    page.clock.fast_forward(200_000)
    expect(page.locator(".turn .character")).to_have_text("Ann")
    table.seats[1].play_hand(play="STAND")
    page.clock.fast_forward(100_000)
    expect(page.locator(".turn .character")).to_have_text("Bob")
    assert read_percent(page.locator(".chance.bust b")) == pytest.approx(bust, abs=0.0051)
