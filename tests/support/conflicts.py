"""The inputs of a conflict, for a table in memory or on a service."""


def traits(**dice):
    return [{"name": name, "kind": "IDEAL", "dice": written} for name, written in dice.items()]


def played(actor, by):
    return {"actorId": actor.id, "playedById": by.id}


def open_conflict(dealer, crew, foes, *selection, **fields):
    """Each member is anything with an `id`, or what `played` returns."""
    sides = [
        {"name": name, "stakes": stakes, "members": [_member(member) for member in members]}
        for name, stakes, members in [("Crew", "Cross the river", crew), ("Foes", "Sink the boat", foes)]
    ]
    return dealer.open_conflict(*selection, title="The ford", sides=sides, **fields)


def _member(member):
    return {"actorId": member.id} if hasattr(member, "id") else member
