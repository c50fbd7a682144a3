"""Brings a save of an earlier format up to date, as JSON, before it is read."""

from collections.abc import Iterator
from typing import Any

import msgspec

FORMAT_1_OPENING = "set-up/first", "set-up/second"
FORMAT_1_TURNS = {
    "book-of-war": (
        *("move/first", "attack/first", "morale/second", "own-morale/first"),
        *("move/second", "attack/second", "morale/first", "own-morale/second"),
    ),
    "book-of-war-2023": (
        *("move/first", "attack/first", "split-move/first", "morale/second", "own-morale/first"),
        *("move/second", "attack/second", "split-move/second", "morale/first", "own-morale/second"),
    ),
    "chainmail": (
        *("initiative/first", "move/first", "move/second", "artillery/first", "artillery/second"),
        *("missiles/first", "missiles/second", "melee/first"),
    ),
    "chainmail-man": (
        *("initiative/first", "move/first", "move/second"),
        *("missiles/first", "missiles/second", "melee/first"),
    ),
}
"""Format 1 gave a phase as its index in these lists. They stay as they are, whatever phases a game gains."""


def from_format_1(text: str) -> bytes:
    """The save with each phase's index replaced by its key. Any damage is left for the reader to name."""
    save = msgspec.json.decode(text)
    match save:
        case {"opening": {"setup": {"rules": str(rules)}}}:
            for clock in _clocks(save):
                keys = FORMAT_1_TURNS.get(rules, ()) if clock.get("turn") else FORMAT_1_OPENING
                clock["phase"] = _key(clock.pop("step", -1), keys)
    return msgspec.json.encode(save)


def _key(index: object, keys: tuple[str, ...]) -> str:
    if index == -1:
        return ""
    return keys[index] if isinstance(index, int) and 0 <= index < len(keys) else "unknown"


def _clocks(save: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The opening's clock, and every clock that an event sets."""
    holders = [save["opening"]]
    for entry in _listed(save, "history"):
        for event in _listed(entry, "events"):
            holders += _listed(event, "changes")
    for holder in holders:
        match holder:
            case {"clock": dict(clock)}:
                yield clock


def _listed(record: object, field: str) -> list[Any]:
    value = record.get(field) if isinstance(record, dict) else None
    return value if isinstance(value, list) else []
