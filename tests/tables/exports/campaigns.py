"""Sessions to export, and ways to compare one with its copy."""

import json
import re

from tests.support.api_table import Data, Seat, Table, http
from tests.support.conflicts import open_conflict, traits

ID = re.compile(r"(?<=[a-z0-9]_)[0-9a-f]{20}")


def rich_table(service):
    """Both games, a removal, an undo and preparation, with a bet on the table."""
    table = Table(service, "Ann", "Zoë 🎲", "Cy", stacks=(8, 5))
    (ann, zoe, cy), dealer = table.seats, table.dealer
    first, second = dealer.see().stacks
    table.stake(stackId=second.id)
    table.wager(cy, 2, "LOSS")
    dealer.end_scene()
    dealer.remove_player(playerId=cy.id)
    dealer.remove_stack(stackId=second.id)

    river = Data(id=dealer.add_obstacle(name="The river", traits=traits(Current="2d6")).move.createdId)
    ann.update_sheet(traits=traits(Grit="1d4 + 1d8"))
    open_conflict(dealer, [ann], [river])
    dealer.roll_in(actorId=ann.id, trait="Grit", faces=[3, 3])
    dealer.update_sheet(actorId=ann.id, burnout="d6")
    dealer.surrender(actorId=ann.id, tryForEpiphany=True, faces=[1])
    ann.keep_epiphany()
    ann.narrate_cliffhanger(text="The rope frays.\nNobody sees.")
    dealer.begin_play_session()
    dealer.set_injury(actorId=zoe.id, limb="LEFT_ARM", level="BROKEN", note="The oar")
    dealer.prepare_scene(title="The mill", stackId=first.id, notes="A secret")
    dealer.rename_session(name="A slip")
    dealer.undo()
    zoe.set_ratings(ratings=[{"rating": "MOVE", "rank": 2}])
    zoe.add_item(name="Rope")
    table.stake()
    zoe.place_bet(chips=2, description="Climb", rating="MOVE")
    return table


def download(seat, what="export"):
    return http.get(f"{seat.service.url}/v1/sessions/{seat.session_id}/{what}", headers=seat.headers)


def upload(service, file, token=None):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    return http.post(
        f"{service.url}/v1/sessions/import", content=content, headers=Seat(service, token).headers
    )


def imported(service, file):
    """The dealer of the copy."""
    response = upload(service, file)
    assert response.status_code == 201, response.text
    return Seat(service, response.json()["dealerToken"], response.json()["session"]["id"])


def ids_counted(text):
    """The text with each id's random part replaced by the order in which it first comes."""
    seen = {}
    return ID.sub(lambda id: str(seen.setdefault(id[0], len(seen))), text)
