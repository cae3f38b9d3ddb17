"""A newcomer who must be let in."""

from playwright.sync_api import expect

from tests.support.api_table import Table
from tests.support.table_page import PHONE, link, visit


def test_a_newcomer_picks_a_character_and_waits_through_a_reload(service, open_page, axe):
    table = Table(service, "Ann")
    table.dealer.prepare_character(name="The Fox", summary="A thief")
    guest = visit(open_page, table.invite, PHONE)
    dealer = visit(open_page, table.dealer)
    dealer.tab("Share")
    with dealer.page.expect_response("**/moves/set-needs-approval"):  # After the guest's page was drawn.
        dealer.page.get_by_label("Ask me before anyone is seated").check()

    guest.page.get_by_label("Your name").fill("Zed")
    guest.press("The Fox")
    waiting = guest.page.get_by_text("The dealer has been asked to let you in")
    expect(waiting).to_be_visible()
    guest.page.reload()
    expect(waiting).to_be_visible()
    guest.page.goto("about:blank")
    guest.page.goto(link(table.invite))
    expect(waiting).to_be_visible()

    request = dealer.page.get_by_role("group", name="A seat for Zed")
    expect(request).to_contain_text("Zed asks for a seat. They would play The Fox.")
    expect(dealer.page).to_have_title("● Someone asks for a seat · Friday · Stakehouse")
    axe(dealer.page)
    dealer.move("Let them in")
    expect(guest.felt).to_contain_text("Zed (you)")
    assert table.dealer.see().players[-1].character == "The Fox"


def test_the_invite_that_a_removal_makes_comes_into_view(service, open_page):
    dealer = visit(open_page, Table(service, "Ann", "Bob").dealer, (1366, 600))
    dealer.tab("Share")
    dealer.press("Bob")
    dealer.submit(dealer.fill("Remove"))
    dealer.press("Yes, go ahead")
    expect(dealer.log).to_contain_text("Bob leaves")
    expect(dealer.page.get_by_role("group", name="Invite link", exact=True)).to_be_in_viewport(ratio=0.9)
