"""Castles: their structures, levels, faces and lines of sight."""
