"""What has left the game and is kept beside it, so that a move costs the same however long the campaign."""

from stakehouse.rules.base.shapes import Shape
from stakehouse.rules.state.periods import Evening
from stakehouse.rules.state.scenes import Scene


class Sequel(Shape):
    """Which scene took up an earlier one's cliffhanger. If that was undone, no scene has this id."""

    scene_id: str
    sequel_id: str


Shelved = Scene | Evening | Sequel
