"""The pieces of the stored format, and the patches that screens are sent."""

import json

import jsonpatch
from hypothesis import given, settings
from hypothesis import strategies as st

from stakehouse.store.formats.parts import join, split
from stakehouse.tables.patches import patch

NAMES = st.sampled_from(["name", "chips", "notes", "items", "fields"])
TEXTS = st.sampled_from(["", "Zoë", '{"$fields":["a"]}', "long " * 120])
IDS = st.sampled_from([f"player_{number}" for number in range(5)])


def holders(inside):
    records = st.builds(lambda id, value: {"id": id, "value": value}, IDS, inside)
    return st.lists(inside, max_size=4) | st.lists(records, max_size=5) | st.dictionaries(NAMES, inside)


VALUES = st.recursive(st.none() | st.integers(2, 9) | TEXTS, holders, max_leaves=12)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


def parts_of(value):
    return dict(split(json.dumps(value, separators=(",", ":")).encode()))


@seeded
@given(VALUES, VALUES)
def test_the_parts_that_changed_laid_over_the_new_ones_give_the_old_value(old, new):
    before, after = parts_of(old), parts_of(new)
    were = {path: part for path, part in before.items() if after.get(path) != part}
    assert json.loads(join(after)) == new
    assert json.loads(join(after | were)) == old


@seeded
@given(holders(VALUES), holders(VALUES))
def test_a_patch_is_one_that_any_json_patch_library_applies(old, new):
    assert jsonpatch.apply_patch({"of": old}, list(patch({"of": old}, {"of": new}))) == {"of": new}


def test_taking_one_record_out_leaves_those_after_it_alone():
    plans = [{"id": f"prepared_{number}", "notes": "long " * 120} for number in range(9)]
    assert list(patch(plans, plans[1:])) == [{"op": "remove", "path": "/0"}]
    assert [path for path, part in parts_of(plans[1:]).items() if parts_of(plans)[path] != part] == ["game"]
