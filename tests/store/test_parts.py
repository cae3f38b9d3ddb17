"""The pieces of the stored format, and the patches that screens are sent."""

from typing import Any

import jsonpatch
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct, json, to_builtins

from stakehouse.store.formats.parts import LARGEST_WHOLE, join, split
from stakehouse.tables.views.patches import patch


class Record(Struct):
    id: str
    value: Any


class Pair(Struct):
    items: Any
    fields: Any


LONG = "long " * (LARGEST_WHOLE // 8)  # One is kept whole, and two together are not.
TEXTS = st.sampled_from(["", "Zoë", '{"$fields":["a"]}', LONG])
IDS = st.sampled_from([f"player_{number}" for number in range(5)])


def holders(inside):
    records = st.lists(st.builds(Record, IDS, inside), max_size=5)
    return st.lists(inside, max_size=4) | records | st.builds(Pair, inside, inside)


VALUES = st.recursive(st.none() | st.integers(2, 9) | TEXTS, holders, max_leaves=12)
PLANS = [Record(f"prepared_{number}", LONG) for number in range(9)]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


class Reads(dict):
    """Takes away each part as it is read."""

    __getitem__ = dict.pop


@seeded
@given(st.lists(holders(VALUES), min_size=2, max_size=4))
def test_changed_parts_give_the_new_value_and_their_old_forms_laid_over_them_the_old_one(values):
    old, parts = values[0], split(json.encode(values[0]))
    for new in values[1:]:
        before, parts = parts, split(json.encode(new))
        were = dict(before.items() - parts.items())
        assert join(unread := Reads(parts)) == json.encode(new)
        assert not unread
        assert join(parts | were) == json.encode(old)
        old = new


@seeded
@given(holders(VALUES), holders(VALUES))
def test_a_patch_is_one_that_any_json_patch_library_applies(old, new):
    old, new = Pair(old, None), Pair(new, None)
    assert jsonpatch.apply_patch(to_builtins(old), to_builtins(patch(old, new))) == to_builtins(new)


def test_taking_one_record_out_leaves_those_after_it_alone():
    assert patch(PLANS, PLANS[1:]) == [{"op": "remove", "path": "/0"}]
    written = split(json.encode(PLANS[1:])).items() - split(json.encode(PLANS)).items()
    assert [path for path, _ in written] == ["game"]


def test_a_record_with_another_id_is_sent_whole_and_the_same_one_by_its_fields():
    old, other = Pair(Record("scene_1", 8), None), Record("scene_2", 8)
    assert patch(old, Pair(other, None)) == [{"op": "replace", "path": "/items", "value": other}]
    assert patch(old, Pair(Record("scene_1", 5), None)) == [
        {"op": "replace", "path": "/items/value", "value": 5}
    ]


def test_putting_records_in_another_order_sends_none_of_them_again():
    assert patch(PLANS, PLANS[-1:] + PLANS[:-1]) == [{"op": "move", "from": "/8", "path": "/0"}]
