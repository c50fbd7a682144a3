"""Paints a table's ground: the map's own tile art where it has some, and model scenery elsewhere."""

from board.view.ground.painting import paint_ground

__all__ = ["paint_ground"]
