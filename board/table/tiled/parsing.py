"""Hands a tidy tree to pytmx, and keeps pytmx from loading pygame."""

import importlib
import logging
import sys
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

Parsed: TypeAlias = Any
"""A map, layer, tileset or object of pytmx's, which has no type annotations."""


def parse(root: Element, path: Path) -> Parsed:
    tiled = _pytmx().TiledMap(invert_y=False, allow_duplicate_names=True)
    tiled.filename = str(path)
    # This step would visit every tile that an image claims to hold, and nothing here uses its result.
    tiled.reload_images = lambda: None
    return tiled.parse_xml(root)


def layers_of(tiled: Parsed) -> list[Parsed]:
    """The layers from the bottom up. pytmx sorts them by kind."""
    return sorted(tiled.layers, key=lambda layer: int(layer.order))


def shift_of(part: Parsed) -> tuple[float, float]:
    """A layer's or tileset's offset, in pixels."""
    return float(part.shiftx), float(part.shifty)


@cache
def _pytmx() -> Any:
    """pytmx imports pygame if it can, which is slow and prints a banner on standard output."""
    # Without pygame it logs an error, which would reach standard error for want of a handler.
    logging.getLogger("pytmx").addHandler(logging.NullHandler())
    if "pygame" in sys.modules:
        return importlib.import_module("pytmx")
    modules: dict[str, Any] = sys.modules
    modules["pygame"] = None  # Python's own way to make an import fail
    try:
        return importlib.import_module("pytmx")
    finally:
        del modules["pygame"]
