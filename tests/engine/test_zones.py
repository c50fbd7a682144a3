"""An army that can't be set up is told what is in its way."""

import pytest

from board.table.errors import BadInput
from tests.table_kit import battle, patch, unit


@pytest.mark.parametrize(
    ("red", "pieces", "cause"),
    [
        ("10 Medium Infantry", [patch("pond", 0, 23, 36, 30)], "100% of it is under the pond. On the map"),
        (
            "10 Medium Infantry",
            [patch("pond", 0, 23, 18, 30), patch("building", 18, 23, 36, 30)],
            "under the building and the pond",
        ),
        ("400 Heavy Cavalry", [patch("pond", 0, 23, 2, 30)], "Use a bigger table"),
    ],
)
def test_the_refusal_names_the_cause(red, pieces, cause):
    unplaced = unit(red, 0, 0)._replace(pose=None)
    with pytest.raises(BadInput, match=cause):
        battle([unplaced], [unit("4 Archers", 18, 4, 180)], *pieces, size=(36.0, 30.0))


def test_units_that_fill_the_zone_are_named_as_the_cause():
    red = [unit("96 Pikemen, 12 files", 5, 24), unit("10 Archers", 0, 0)._replace(pose=None)]
    with pytest.raises(BadInput, match="already placed are in the way"):
        battle(red, [unit("4 Archers", 5, 4, 180)], size=(10.0, 30.0))
