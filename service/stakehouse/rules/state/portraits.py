"""Who has a portrait. The pictures lie beside the state, under these ids."""

from stakehouse.rules.base.shapes import ActorId, Id, Shape


class Portrait(Shape):
    id: Id
    actor_id: ActorId
