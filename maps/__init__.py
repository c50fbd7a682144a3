"""Bundled Tiled maps and the terrain tileset."""
