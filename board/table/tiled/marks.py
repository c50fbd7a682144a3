"""The classes and properties that say what a thing on a map is."""

from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, SubElement

from board.read_file import Unreadable
from board.table.terrain import Works

MEANINGFUL = (
    "terrain",
    "breadth",
    "name",
    "inches_per_tile",
    "pictured",
    "defence",
    *Works.__struct_fields__,
)


def class_of(element: Element) -> str:
    """Tiled 1.9 writes `class`; earlier and later versions write `type`."""
    return (element.get("type") or element.get("class") or "").strip()


def properties_of(element: Element) -> dict[str, str]:
    """Those that mean something here."""
    found = {}
    for member in element.findall("properties/property"):
        name = member.get("name", "").strip().casefold().replace(" ", "_")
        if name in MEANINGFUL and member.get("type") not in ("class", "list"):
            found[name] = (member.get("value") or member.text or "").strip()
    return found


def copy_properties(target: Element, *sources: Element) -> None:
    """Copies the properties that mean something here, as text; a later source wins.

    pytmx fails on class and list properties, and mistakes some names for its own attributes, so
    the rest are left behind.
    """
    found = {name: value for source in sources for name, value in properties_of(source).items()}
    holder = SubElement(target, "properties")
    for name, value in found.items():
        if value:
            SubElement(holder, "property", name=name, value=value)


@contextmanager
def reading(part: str) -> Iterator[None]:
    """Names the part of the map in any fault found while reading it."""
    try:
        yield
    except Unreadable as fault:
        raise Unreadable(f"{part}: {fault}") from None
