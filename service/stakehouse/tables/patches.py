"""The difference between two JSON values, as a JSON Patch (RFC 6902) of adds, removes and replaces."""

from collections.abc import Iterator
from typing import Any

Operation = dict[str, Any]


def patch(old: Any, new: Any, path: str = "") -> Iterator[Operation]:
    """No field may have `/` or `~` in its name."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for name, value in new.items():
            yield from patch(old[name], value, f"{path}/{name}")
    elif isinstance(old, list) and isinstance(new, list):
        yield from _list_patch(old, new, path)
    else:
        yield {"op": "replace", "path": path, "value": new}


def _list_patch(old: list[Any], new: list[Any], path: str) -> Iterator[Operation]:
    """Items that only shift, because others came or went before them, are not sent again."""
    kept, wanted = list(old), {_id(item) for item in new}
    for place in reversed(range(len(kept))):
        if _id(kept[place]) not in wanted:
            del kept[place]
            yield {"op": "remove", "path": f"{path}/{place}"}
    held = {_id(item) for item in kept}
    for place, item in enumerate(new):
        if place == len(kept) or _id(item) not in held:
            kept.insert(place, item)
            yield {"op": "add", "path": f"{path}/{place}", "value": item}
        else:
            yield from patch(kept[place], item, f"{path}/{place}")
    for place in reversed(range(len(new), len(kept))):
        yield {"op": "remove", "path": f"{path}/{place}"}


def _id(item: Any) -> Any:
    return item.get("id") if isinstance(item, dict) else None
