"""Writes tables as maps that Tiled opens, and that are read back the same.

A table that came from a map is written by editing that map, so that all which play ignores is kept.
"""

from board.files.map_writer.writing import MapFiles, linked_files, map_files

__all__ = ["MapFiles", "linked_files", "map_files"]
