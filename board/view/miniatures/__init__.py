"""Miniatures: figures put together from parts, and ray-cast into sprites at any heading.

`recipes` chooses a troop type's parts, `assembly` turns them into solids, and `raycast` paints those.
The parts themselves are data, in `assets/miniatures/`.
"""
