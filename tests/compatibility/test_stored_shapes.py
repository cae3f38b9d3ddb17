"""What a format stores is fixed, since a server that lacks a field would erase it, or fail on it."""

import json
from pathlib import Path

from msgspec import inspect

from stakehouse.rules.state.game import Game
from stakehouse.rules.state.periods import Evening
from stakehouse.rules.state.shelf import Sequel
from stakehouse.rules.state.tokens import TokenInfo
from stakehouse.rules.state.webhooks import Webhook
from stakehouse.store.formats.values import FORMAT
from stakehouse.store.progress import Progress
from stakehouse.store.records import Entry, Receipt
from stakehouse.tables.requests import LATER_FIELDS
from tests.compatibility.test_schemas import PRESENT, RELEASED, openapi

PINNED = Path(__file__).parent / f"format_{FORMAT}/shapes.json"


def shapes(kind):
    """Each record's fields and each enum's values, in order."""
    match kind:
        case inspect.StructType():
            yield kind.cls.__name__, " ".join(field.encode_name for field in kind.fields)
            for field in kind.fields:
                yield from shapes(field.type)
        case inspect.EnumType():
            yield kind.cls.__name__, " ".join(kind.cls)
        case (
            inspect.Metadata(type=inner)
            | inspect.ListType(item_type=inner)
            | inspect.UnionType(types=(inner, _))
        ):
            yield from shapes(inner)


def stored_shapes():
    return dict(
        shape
        for kind in inspect.multi_type_info(
            [Game, TokenInfo, Entry, Receipt, Evening, Sequel, Webhook, Progress]
        )
        for shape in shapes(kind)
    )


def test_what_is_stored_changes_only_with_the_format():
    advice = "See “Changing what is stored” in docs/architecture.md."
    assert stored_shapes() == json.loads(PINNED.read_bytes()), advice


def test_every_field_that_a_move_has_gained_is_left_out_of_fingerprints_when_unused():
    was, now = (openapi(folder)["components"]["schemas"] for folder in (RELEASED, PRESENT))
    gained = {
        (name.removesuffix("Input"), field)
        for name in was.keys() & now.keys()
        if name.endswith("Input")
        for field in now[name]["properties"].keys() - was[name]["properties"].keys()
    }
    assert gained <= {
        (name.removesuffix("Input"), field) for name in LATER_FIELDS for field in LATER_FIELDS[name]
    }
