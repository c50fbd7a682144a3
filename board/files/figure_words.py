"""The words that choose a miniature, as `assets/miniatures/` gives them."""

import re
import tomllib
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import Any


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """The tables of all the data files, merged."""
    tables: dict[str, dict[str, Any]] = {}
    for file in resources.files("assets").joinpath("miniatures").iterdir():
        if file.name.endswith(".toml"):
            for name, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
                tables.setdefault(name, {}).update(table)
    return tables


@cache
def vocabulary() -> dict[str, dict[str, str]]:
    """Each word and each of its aliases, with the slots that it fills."""
    known = {}
    for table in ("words", "bodies", "mounts"):
        for word, row in catalogue()[table].items():
            slots = {"bodies": {"body": word}, "mounts": {"mount": word}}.get(table, row)
            for alias in (word, *row.get("aliases", "").split()):
                known[alias] = {slot: value for slot, value in slots.items() if slot != "aliases"}
    return known


def meaning_of(word: str) -> dict[str, str] | None:
    """The slots that a word or its plural fills. An unknown word with hyphens is read part by part."""
    for spelling in (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("men$", "man", word)):
        if spelling in vocabulary():
            return vocabulary()[spelling]
    parts = [meaning_of(part) or {} for part in word.split("-")] if "-" in word else []
    return {slot: value for part in parts for slot, value in part.items()} or None


def meanings_in(text: str) -> list[tuple[str, dict[str, str] | None]]:
    """Each word with the slots that it fills, or None. Two words may be one name, as in "battle axe"."""
    found = re.findall(r"[^\W_]+(?:-[^\W_]+)*", text.lower().replace("_", "-"))
    joined = [vocabulary().get(f"{before}-{word}") for before, word in pairwise(["", *found, ""])]
    return [
        (word, ending or meaning_of(word) or ({} if beginning else None))
        for word, (ending, beginning) in zip(found, pairwise(joined), strict=True)
    ]
