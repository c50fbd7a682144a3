"""How large a file may be, and what it may hold. `docs/files.md` lists the same limits."""

from typing import NamedTuple

MEGABYTE = 1_000_000

TEXT_BYTES = 1 * MEGABYTE
"""An army list, a troop file, a scenario or a lesson."""
SAVE_BYTES = 200 * MEGABYTE
PACK_BYTES = 64 * MEGABYTE
PACK_CONTENT_BYTES = 160 * MEGABYTE
"""All the files in a pack, once unzipped."""
PACK_FILES = 5_000
TROOP_RECORD_BYTES = 32 * MEGABYTE
"""The troop types that the editor puts in a pack, with their pictures."""
MOST_ORDERS = 100_000
"""In one save."""
MOST_ON_TABLE = 5_000
"""Units in one save, with those that have been conjured or have split off."""
MOST_COLUMNS = 100
SHEET_ROWS = 10_000
WORKBOOK_CELLS = 2_000_000
"""From each sheet's first cell to its farthest, summed over the sheets."""
UNPACKED_BYTES = 10 * MEGABYTE
"""Of an xlsx or ods workbook."""
NESTING = 64
"""A map's groups within groups, or a scenario's keys within keys."""

MOST_UNITS = 250
"""In one army. At 1:1 each man is a unit."""
MOST_FIGURES = 1000
"""In one unit."""
MOST_BUDGET = 1_000_000
MOST_SPENT = 100_000
"""Points, for a side in a duel or for a random army."""
MOST_TYPES = 500
"""In one troop file."""
FIGURE_BYTES, FIGURE_PIXELS = 16 * MEGABYTE, 4096
"""A troop type's own picture, and either side of it."""
LONGEST_NAME = 60
MOST_CHARACTERS, LONGEST_CHARACTER_NAME = 8, 40
"""Of those who are named among one unit's men."""
MOST_HIT_POINTS = 9_999
MOST_LINES = 500
"""In an army list, besides blank ones and comments."""
LONGEST_LINE = 500
"""Of an army list."""

LEAST_ROLLED_INCHES, ROLLED_INCHES = 18, 240
"""A side of a table whose terrain is rolled."""
MOST_TURNS = 1000
MOST_OBJECTIVES = 20
LONGEST_BRIEFING = 4_000
MOST_PINS = 100
"""The markers that a referee may lay on the table."""
LONGEST_NOTE = 500
"""A referee's, in characters."""
MOST_STEPS = 200
"""In one lesson."""

LEAST_TABLE_INCHES, TABLE_INCHES = 1, 600
FARTHEST = 10 * TABLE_INCHES
"""No tile is so many inches across, and nothing lies so far from the table."""
MAP_FILE_BYTES = 32 * MEGABYTE
LAYER_CELLS = 1_000_000
SHAPE_POINTS = 10_000
TANGLED_POINTS = 500
"""Untangling a shape that crosses itself takes time that grows with the square of its points."""
GREATEST_NUMBER = 10_000_000


class MapLimit(NamedTuple):
    """A limit on a sum over a whole map."""

    most: int
    of_what: str


ALL_FILE_BYTES = MapLimit(128 * MEGABYTE, "bytes in all its files")
ELEMENTS = MapLimit(500_000, "XML tags or JSON objects and lists")
CELLS = MapLimit(4_000_000, "cells in all its tile layers")
LAYERS = MapLimit(1_000, "layers")
TILESETS = MapLimit(200, "tilesets")
OBJECTS = MapLimit(20_000, "objects")
POINTS = MapLimit(200_000, "points in all its polygons and polylines")
KEPT_POINTS = MapLimit(400_000, "corners in all its terrain")
STRUCTURES = MapLimit(500, "sections, towers, gates and stairs in its castles")
STAMPS = MapLimit(250_000, "tiles of art")
PICTURE_PIXELS = MapLimit(64_000_000, "pixels in all its images")
