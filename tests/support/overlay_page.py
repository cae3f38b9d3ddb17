"""The overlay in a browser whose clock a test can move."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)><i>&amp;"
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def on_air(open_page, table, options="", **context):
    """A new source, once it shows something."""
    page = open_page(**context)
    page.clock.install()
    page.goto(f"{table.service.url}/overlay#token={table.viewer.token}&{options}")
    expect(page.locator("main > *").first).to_be_attached()
    return page


def choose(page, options):
    page.evaluate("(options) => { location.hash = location.hash.split('&')[0] + '&' + options }", options)


def see_banners(page, *titles):
    for title in titles:
        expect(page.locator(".banner h2")).to_have_text(title)
        page.clock.fast_forward(12_000)
    expect(page.locator(".banner")).to_have_count(0)


def rolled(result):
    return [die.dieId for event in result.move.events for die in event.dice]
