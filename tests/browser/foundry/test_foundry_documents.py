"""What passes between the table and Foundry's actors and journal."""

from playwright.sync_api import expect

from tests.browser.foundry.tabs import API
from tests.browser.foundry.test_foundry_play import ACTIVE_TEXT
from tests.support.api_table import Table
from tests.support.pictures import in_base64, quartered, saved

MYSTERY_MAN = "icons/svg/mystery-man.svg"


def test_a_seat_follows_its_character_until_the_player_chooses_at_the_table(service, world, sit):
    table = Table(service, "Ann")
    world.characters["Ann"] = {"name": " Voss  Kade ", "img": MYSTERY_MAN}
    ann, fetched = sit(table, "Ann"), []
    picture = saved(quartered())

    def serve(route):
        fetched.append(route.request.url.removeprefix(world.url))
        route.fulfill(body=picture)

    def edit(**changes):
        update = "(changes) => Hooks.callAll('updateActor', Object.assign(game.user.character, changes))"
        ann.page.evaluate(update, changes)

    def seat_once(test):
        return ann.page.wait_for_function(f"{API}.session.players.find((seat) => {test})").json_value()

    ann.page.route("**/worlds/*", serve)
    assert seat_once("seat.character === 'Voss Kade'")["portraitPath"] is None
    edit(img="worlds/voss.png")
    first = seat_once("seat.portraitPath")["portraitPath"]
    edit(name="Ila", img="worlds/ila.png")
    assert seat_once(f"seat.portraitPath !== '{first}'")["character"] == "Ila"

    table.seats[0].set_portrait(picture=in_base64(picture))
    table.seats[0].update_sheet(character="My own")
    seat_once("seat.character === 'My own'")
    edit(name="Third", img="worlds/third.png")
    table.seats[0].update_sheet(character="")
    seat_once("seat.character === 'Third'")
    table.seats[0].update_sheet(character="")
    version = table.dealer.narrate(text="Later.").move.version
    expect(ann.chat.last).to_contain_text("Later.")
    assert (table.version, fetched) == (version, ["worlds/voss.png", "worlds/ila.png"])


def test_the_gm_saves_each_evening_as_a_page_in_which_text_stays_text(service, sit):
    table = Table(service, "Ann")
    table.stake(2)
    table.wager(table.seats[0], 2, "WIN")
    written = f"{ACTIVE_TEXT} a\\b *c*\n# d\n- e"
    table.dealer.narrate(text=written)
    table.dealer.begin_play_session()
    table.dealer.narrate(text="A week on.")

    gina = sit(table, "Gina").open()
    pages = gina.page.locator(".journal-page")
    for count, evening in enumerate(["Evening 1", "Evening 2"], 1):
        gina.press("Set-up")
        gina.window.get_by_role("combobox", name="Evening").select_option(label=evening)
        gina.press("Save to the journal")
        expect(pages).to_have_count(count)
    expect(gina.notifications).to_contain_text("under “Friday”")
    assert gina.page.evaluate("game.journal.map(({ pages }) => pages.map(({ name }) => name))") == [
        ["Evening 1", "Evening 2"]
    ]
    expect(pages.first.locator("h3")).to_have_text(["The gate"])
    assert written in pages.first.inner_text()
    expect(pages.locator("a, img")).to_have_count(0)
    expect(pages.first.locator("td")).to_have_text(["Ann", "1", "0", "0", "2"])
    expect(pages.first).not_to_contain_text("A week on.")
    expect(pages.last).to_contain_text("A week on.")
