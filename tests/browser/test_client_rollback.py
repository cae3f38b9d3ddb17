"""The client, and our own screens, when the service goes back or has a great deal to say."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_client import Wire, connect, follow, until
from tests.cli.commands import stakehouse
from tests.support.api_table import Table
from tests.support.large_tables import IMPORTING_ANYTHING, at_every_limit, well_prepared
from tests.support.servers import Service
from tests.support.table_page import DESKTOP, TablePage, link


@pytest.fixture(scope="module")
def service(own_redis):
    with Service("--redis-url", own_redis.url, program=IMPORTING_ANYTHING) as running:
        yield running


@pytest.mark.parametrize("moves_since", [0, 1, 3])
def test_a_restore_while_the_socket_is_down_resets_it(service, own_redis, open_page, tmp_path, moves_since):
    def run(command, *flags):
        stakehouse(command, tmp_path / "backup", "--redis-url", own_redis.url, *flags).check_returncode()

    table, page = Table(service, "Ann"), open_page()
    wire = Wire(page)
    run("backup")
    connect(page, table.dealer)
    follow(page)
    wire.go_silent()
    page.evaluate("client.move('renameSession', { name: 'Lost' })")
    run("restore", "--replace")
    for number in range(moves_since):
        table.dealer.rename_session(name=f"Kept {number}")

    wire.sockets[0].close()
    until(page, f"client.status === 'live' && client.session.cursor === '{table.cursor}'")
    assert page.evaluate("client.session.name") == table.dealer.see("name").name
    if moves_since < 2:  # Later than that, it never heard the lost move and has nothing to take back.
        until(page, "heard.reset.length === 1")


def test_the_dealers_screen_is_not_sent_unchanged_notes_again(service, open_page):
    dealer, page, received = well_prepared(service), open_page(size=DESKTOP), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(len(frame))))
    page.goto(link(dealer))
    screen = TablePage(page)
    expect(screen.stakes).to_have_text("8")
    assert sum(received) > 800_000

    page.wait_for_load_state("networkidle")
    received.clear()
    answers = []
    page.on("response", lambda response: answers.append(response))
    dealer.adjust_stakes("move { id }", delta=-1)
    expect(screen.stakes).to_have_text("7")
    assert screen.move("Undo")["scene"]["stakes"] == 8
    received += [len(answer.body()) for answer in answers if answer.request.resource_type == "fetch"]
    assert 0 < sum(received) < 5_000


def test_a_table_at_every_limit_opens_and_plays(service, open_page):
    dealer = at_every_limit(service)
    screen = TablePage(open_page(link(dealer), size=DESKTOP))
    expect(screen.stakes).to_be_visible(timeout=60_000)
    stakes = dealer.adjust_stakes("session { scene { stakes } }", delta=-1).session.scene.stakes
    expect(screen.stakes).to_have_text(str(stakes))
    assert screen.move("Undo")["scene"]["stakes"] == stakes + 1
