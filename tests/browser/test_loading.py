"""What a first screen fetches, and what becomes of the parts that are fetched later."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api_table import Table
from tests.support.proxy import behind_proxy
from tests.support.servers import eventually
from tests.support.table_page import PHONE, TablePage, link, visit

FETCHED = """() => performance.getEntries().filter(({ transferSize }) => transferSize)
    .map(({ name, transferSize }) => [name, transferSize])"""
STORY = re.compile(r"panels[./]story\.js")
WORDS = "What do you do?"


@pytest.fixture
def table(service):
    table = Table(service, "Ann")
    table.stake(8)
    return table


def missing(person):
    return person.page.get_by_role("status").filter(has_text="could not be loaded")


def as_after_an_upgrade(route):
    """The service's own answer to a build that it no longer runs."""
    route.fulfill(response=route.fetch(url=re.sub(r"/assets/\w+/", "/assets/older/", route.request.url)))


@pytest.mark.parametrize(("screen", "most_kb"), [("table", 150), ("overlay", 80)])
def test_a_first_screen_takes_one_module_and_few_bytes(service, table, open_page, screen, most_kb):
    links = {"table": link(table.seats[0]), "overlay": f"{service.url}/overlay#token={table.viewer.token}"}
    page = open_page(links[screen], locale="en-GB")  # With an option, the cache is empty.
    expect(page.get_by_test_id("stakes")).to_have_text("8")
    page.evaluate("document.fonts.ready.then(() => {})")
    fetched = page.evaluate(FETCHED)
    assert [name.split("/")[-1] for name, _ in fetched if "/joined/" in name] == [f"{screen}.js"]
    assert len(fetched) <= 20
    assert sum(size for _, size in fetched) < most_kb * 1000


def test_the_page_speaks_before_its_code_comes_and_if_it_never_does(table, open_page, axe):
    page = open_page()
    page.route("**/joined/table.js", lambda route: route.abort())
    page.goto(link(table.seats[0]))
    expect(page.get_by_role("status")).to_have_text("Loading…")
    axe(page)
    advice = page.get_by_text("Check your connection")
    advice.evaluate("(advice) => advice.getAnimations().forEach((wait) => { wait.currentTime = 0 })")
    expect(advice).to_be_hidden()
    advice.evaluate("(advice) => advice.getAnimations().forEach((wait) => wait.finish())")
    expect(advice).to_be_visible()


def test_a_part_arrives_after_a_dropped_connection_and_leaves_a_writer_alone(service, table, open_page, axe):
    with behind_proxy(service, "/games/stakes") as base:
        ann = visit(open_page, link(table.seats[0], base), PHONE)
        ann.page.route(STORY, lambda route: route.abort())
        ann.press("The story so far")
        expect(missing(ann)).to_be_visible()
        axe(ann.page)
        field = ann.fill("Place a bet", {WORDS: "I wait"}).get_by_label(WORDS)
        ann.page.unroute(STORY)
        expect(ann.page.get_by_label("Evening", exact=True)).to_be_visible()
        expect(missing(ann)).to_have_count(0)
        expect(field).to_be_focused()
        ann.page.keyboard.type(" and see")
        expect(field).to_have_value("I wait and see")


def test_the_table_speaks_until_its_styles_come(table, open_page):
    page, held = open_page(), []
    page.route("**/layout.css", lambda route: held.append(route))
    page.goto(link(table.seats[0]), wait_until="commit")
    expect(page.get_by_text("Finding the table…").filter(visible=True)).to_have_count(1)
    eventually(lambda: page.wait_for_timeout(1) or held)  # Playwright runs handlers only during a call.
    for route in held:
        route.continue_()
    page.unroute("**/layout.css")
    expect(page.get_by_test_id("stakes")).to_have_text("8")
    expect(page.get_by_text("Finding the table…")).to_have_count(0)


def test_the_story_says_that_it_is_on_its_way_until_it_can_be_read(table, open_page):
    dealer = visit(open_page, table.dealer)
    waiting = dealer.page.get_by_text("this comes once it is back")

    def arrives_late(address, ask):
        dealer.page.route(address, lambda route: route.abort())
        ask()
        expect(waiting).to_be_visible()
        dealer.page.unroute(address)
        expect(waiting).to_have_count(0)

    evening = dealer.page.get_by_label("Evening", exact=True)
    arrives_late(re.compile("/recap"), lambda: dealer.tab("Story"))
    arrives_late(re.compile(r"/log\?"), lambda: dealer.press("Its moves"))
    expect(dealer.page.locator(".scene-moves")).to_contain_text("The gate")
    arrives_late(re.compile("/recap"), lambda: evening.select_option(label="The whole campaign"))


def test_a_player_who_is_made_dealer_goes_on_writing_as_the_tools_arrive(table, open_page):
    ann = visit(open_page, table.seats[0], PHONE)
    held = []
    ann.page.route("**/*dealers-tools.js", lambda route: held.append(route))
    field = ann.fill("Place a bet", {WORDS: "I wait"}).get_by_label(WORDS)
    with ann.page.expect_request("**/*dealers-tools.js"):
        table.dealer.set_can_deal(playerId=table.seats[0].id, canDeal=True)
    moves = ann.page.get_by_role("region", name="The dealer's moves")
    expect(moves).to_contain_text("Loading…")
    held[0].continue_()
    expect(moves.get_by_role("form").first).to_be_visible()
    expect(field).to_be_focused()
    expect(field).to_have_value("I wait")


def test_a_dealer_has_every_tab_once_the_first_is_there(table, open_page):
    dealer = visit(open_page, table.dealer)
    expect(dealer.page.locator(".dealers-moves form").first).to_be_visible()
    dealer.page.route("**/joined/*", lambda route: route.abort())
    for tab in ("Prepare", "Fix", "Story", "Share"):
        dealer.tab(tab)
        expect(
            dealer.page.get_by_role("region", name=tab, exact=True).get_by_role("button").first
        ).to_be_visible()
        assert not dealer.page.locator(".absent-part").count()


@pytest.mark.parametrize("embedded", [False, True])
def test_after_an_upgrade_a_part_offers_a_reload_that_keeps_the_draft(service, table, open_page, embedded):
    ann = TablePage(open_page(size=PHONE, reduced_motion="reduce"))
    address = link(table.seats[0])
    if embedded:
        address = f"{service.url}/someone-elses"
        body = f"""<stakehouse-table style="height: 700px"></stakehouse-table><script type="module">
            import {{ Client }} from "/client.js";
            import "/components.js";
            document.querySelector("stakehouse-table").client =
                new Client({{ url: "{service.url}", token: "{table.seats[0].token}" }});
        </script>"""
        ann.page.context.grant_permissions(["local-network-access"])
        ann.page.route(address, lambda route: route.fulfill(content_type="text/html", body=body))
    ann.page.goto(address)
    ann.fill("Place a bet", {WORDS: "I wait"})
    ann.page.route(STORY, as_after_an_upgrade)
    ann.press("The story so far")
    with ann.page.expect_navigation():
        ann.press("Reload", within=missing(ann))
    ann.page.unroute(STORY)
    expect(ann.form("Place a bet").get_by_label(WORDS)).to_have_value("I wait")
    ann.press("The story so far")
    expect(ann.page.get_by_label("Evening", exact=True)).to_be_visible()


def test_a_front_page_that_is_late_says_so_and_keeps_off_a_table_opened_meanwhile(service, table, open_page):
    visitor = TablePage(open_page())
    visitor.page.route("**/*lobby.js*", lambda route: route.abort())
    visitor.page.goto(f"{service.url}/#table=gone")
    expect(missing(visitor)).to_be_visible()
    expect(visitor.page.get_by_text("no seat at that table")).to_be_visible()

    held = []
    visitor.page.route("**/*lobby.js*", lambda route: held.append(route))
    visitor.page.wait_for_event("request", lambda request: "lobby.js" in request.url)
    visitor.page.goto(link(table.seats[0]))
    expect(visitor.felt).to_contain_text("Ann (you)")
    with visitor.page.expect_request_finished(lambda request: "lobby.js" in request.url):
        held[0].continue_()
    visitor.move("Place a bet")
    visitor.page.get_by_role("link", name="All your tables").click()
    expect(visitor.page.get_by_text("Begin an adventure")).to_be_visible()


def test_a_part_that_is_never_answered_is_asked_for_again(table, open_page):
    ann = TablePage(open_page(reduced_motion="reduce"))
    ann.page.clock.install()
    ann.page.route("**/*story.js", lambda route: None)
    ann.page.goto(link(table.seats[0]))
    with ann.page.expect_request(STORY):
        ann.press("The story so far")
    ann.page.clock.fast_forward(15_000)
    expect(ann.page.get_by_label("Evening", exact=True)).to_be_visible()


def test_a_browser_that_cannot_keep_drafts_is_not_promised_them(table, open_page):
    ann = TablePage(open_page(reduced_motion="reduce"))
    ann.page.add_init_script("Object.defineProperty(window, 'sessionStorage', { get() { throw Error() } })")
    ann.page.route(STORY, lambda route: route.abort())
    ann.page.goto(link(table.seats[0]))
    ann.press("The story so far")
    expect(missing(ann)).to_contain_text("Copy any draft first")
