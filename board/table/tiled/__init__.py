"""Reads maps made in the Tiled editor. `docs/maps.md` gives the convention."""

from board.table.tiled.reading import MapReading, read_map

__all__ = ["MapReading", "read_map"]
