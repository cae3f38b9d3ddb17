"""The page at `/`, worked as a person would: by the words on it.

dealer = TablePage(open_page(link(table.dealer)))
dealer.move("Open a wager scene", {"Title": "The gate", "Goal": "Get in"}, "High")
"""

import json
import re

from playwright.sync_api import expect

from tests.support.api_table import ALL

DESKTOP = (1360, 800)
PHONE = (360, 740)


def link(seat, base=None):
    return f"{base or seat.service.url}/#token={seat.token}"


def is_final_answer(response):
    """A screen sends a move again if a harmless one got in first."""
    return "/moves/" in response.url and response.status != 412


class TablePage:
    def __init__(self, page):
        self.page = page
        self.felt = page.locator(".felt")
        self.log = page.locator(".log ol")
        self.situation = page.locator(".situation h2")
        self.status = page.locator(".status")
        self.stakes = page.get_by_test_id("stakes")

    def button(self, words, within=None):
        """The button that says these words, and at most a caption or an ellipsis more."""
        start = re.compile(rf"^{re.escape(words)}(?![a-z])")
        return (within or self.page).get_by_role("button", name=start).first

    def press(self, *buttons, within=None):
        for words in buttons:
            self.button(words, within).click()

    def tab(self, name):
        self.press(name, within=self.page.get_by_role("navigation"))

    def share_more(self):
        """Goes to the Share tab, and unfolds what few dealers need."""
        self.tab("Share")
        self.press("Pairing codes, bots")

    def play_for(self, name):
        self.tab("Play")
        choice = self.button(name, self.page.get_by_role("region", name="Play for someone"))
        if choice.get_attribute("aria-pressed") == "false":
            choice.click()

    def form(self, label, within=None):
        return (within or self.page).get_by_role("form", name=label, exact=True).first

    def fill(self, label, *steps, within=None):
        """Open a form and work it. A step is a button's words, or a dict of fields' labels and values."""
        form = self.form(label, within)
        opener = form.locator("button").first
        if opener.get_attribute("aria-expanded") == "false":
            opener.click()
        for step in steps:
            if isinstance(step, str):
                self.press(step, within=form)
                continue
            for name, value in step.items():
                field = form.get_by_label(re.compile(rf"^{re.escape(name)}")).and_(
                    form.locator(":read-write, select")
                )
                if field.first.evaluate("(field) => field.tagName") == "SELECT":
                    field.first.select_option(label=value)
                else:
                    field.first.fill(str(value))
        return form

    def choose_picture(self, label, file):
        """Gives the canvas that it is cropped on."""
        form = self.fill(label)
        form.get_by_label("picture").and_(form.locator("input")).set_input_files(
            {"name": "picture", "mimeType": "application/octet-stream", "buffer": file}
        )
        canvas = form.get_by_role("application")
        expect(canvas).to_be_visible()
        return canvas

    def submit(self, form):
        form.locator("button:not([type])").click()

    def move(self, label, *steps, by=None, confirm=None, within=None):
        """Fill a form in, send it (with the button `by`, if it has several) and see the move accepted.

        Gives the session as the page then has it.
        """
        form = self.fill(label, *steps, within=within)
        with self.page.expect_response(is_final_answer) as answered:
            if by:
                self.press(by, within=form)
            else:
                self.submit(form)
            if confirm:
                expect(form.get_by_role("alert")).to_contain_text(confirm)
            # A test is quicker than a person, and so may be asked about a turn that has just passed.
            if confirm or form.get_by_text("The turn has just passed").count():
                self.press("Yes, go ahead", within=form)
        assert answered.value.ok, answered.value.text()
        expect(self.page.locator(".busy")).to_have_count(0)
        # Playwright hands over one string much faster than many objects.
        read = "([table]) => JSON.stringify(table.client.session)"
        return json.loads(self.page.locator("stakehouse-table").evaluate_all(read))

    def copy(self, label):
        """A link, by way of the clipboard."""
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        row = self.page.get_by_role("group", name=label, exact=True)
        self.press("Copy", within=row)
        expect(self.button("Copied", row)).to_be_visible()
        return self.page.evaluate("navigator.clipboard.readText()")

    def start_table(self, name, game="Wagers"):
        self.submit(self.fill("Start a table", {"Table name": name}, game))
        expect(self.felt).to_contain_text(name)

    def take_seat(self, name):
        self.page.get_by_label("Your name").fill(name)
        self.press("Take a seat")
        expect(self.felt).to_contain_text(f"{name} (you)")

    @property
    def markup(self):
        """All that is in the table's DOM, seen or not."""
        return self.page.locator("stakehouse-table").evaluate("(table) => table.shadowRoot.innerHTML")

    @property
    def fits(self):
        return self.page.locator(".page").evaluate("(page) => page.scrollWidth <= page.clientWidth")


def visit(open_page, where, size=DESKTOP, **options):
    """A new browser at an address, or at a seat's table. Without motion, since clicks wait for it to end."""
    url = where if isinstance(where, str) else link(where)
    person = TablePage(open_page(url, size=size, **{"reduced_motion": "reduce", **options}))
    expect(person.page.locator(".felt, .lobby:not(.waiting)")).to_be_visible()
    return person


def deal_until_someone_must_play(table, seat):
    """A 21 on the deal ends the hand at once, so deal afresh until there is none. Returns the action."""
    while True:
        table.stake(8)
        seat.place_bet("move { id }", chips=1)
        action = table.dealer.deal(ALL).session.scene.action
        if action.status == "PLAYING":
            return action
        table.dealer.end_scene("move { id }")


def open_conflict(table, seat):
    """A conflict between a player, whose turn it is, and an obstacle. Returns the obstacle's id."""
    traits = [{"name": "Grit", "kind": "IDEAL", "dice": "2d6"}]
    ridge = table.dealer.add_obstacle(name="The Ridge", traits=traits).move.createdId
    table.dealer.update_sheet(actorId=seat.id, traits=traits, burnout="1d4 + 1d6 + 2d8")
    sides = [
        {"name": "Miners", "stakes": "The mine opens", "members": [{"actorId": seat.id}]},
        {"name": "Winter", "stakes": "The pass stays shut", "members": [{"actorId": ridge}]},
    ]
    table.dealer.open_conflict(title="The pass", sides=sides)
    return ridge
