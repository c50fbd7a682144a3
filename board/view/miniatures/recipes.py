"""Which miniature stands for a troop type. `assets/miniatures/words.toml` says what each word chooses."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from board.files.figure_words import catalogue, meanings_in
from board.table.sides import Side
from board.view.miniatures.assembly import NOTHING, Assembler
from board.view.miniatures.paints import HERALDRY, Rgb
from board.view.miniatures.solids import Solid, rotation

VARIANTS = 4
"""The different figures among a unit's rank and file."""
SMALLEST, LARGEST = 0.72, 1.6
"""How far a model may be shrunk or enlarged to suit its base."""
SMALLEST_MAN = 0.95
"""The same for a man's size, who is drawn whole however small his base is."""
SOLO_BASE, MONSTER_BASE = 0.5, 1.5
"""A monster on a solo's small base has no neighbours in rank to crowd, and is drawn at its full size."""


class FigurePose(StrEnum):
    STANDING = ""
    FIGHTING = "fighting"
    """Pikes and lances are levelled."""
    FALLEN = "fallen"


class Miniature(NamedTuple):
    """All that decides how one figure looks."""

    words: str
    """Such as "mail orc halberd". Where two disagree the later wins, and unknown ones are passed over."""
    side: Side
    base: float = 1.0
    """The width of its base in inches, to which it is sized."""
    variant: int = 0
    pose: FigurePose = FigurePose.STANDING
    device: int = 0
    """Chooses the heraldry of its shield and banner."""
    colours: tuple[Rgb, Rgb] | None = None
    """A field and a charge of its own, in place of its side's."""
    picture: bytes = b""
    """A player's own PNG, which stands in place of the model."""


@lru_cache(maxsize=1024)
def slots_for(words: str) -> dict[str, str]:
    """The defaults, then what the armor, the mount and the body bring, and then what the words say."""
    chosen: dict[str, str] = {}
    for _, meaning in meanings_in(words):
        chosen |= meaning or {}
    tables = catalogue()
    picked = tables["defaults"] | chosen
    body = tables["bodies"][picked["body"]]
    rides = picked["mount"] != NOTHING and "model" not in body
    mount = {"model": "rider"} | tables["mounts"][picked["mount"]] if rides else {}
    slots: dict[str, str] = tables["defaults"] | tables["armor"][picked["armor"]] | body | mount | chosen
    return slots


def is_single_model(words: str) -> bool:
    """Whether it is a beast, a monster or an engine, which has no variants and carries no banner."""
    return slots_for(words)["model"] not in ("footman", "rider")


@lru_cache(maxsize=256)
def solids_of(figure: Miniature) -> tuple[Solid, ...]:
    slots = slots_for(figure.words) | catalogue()["sides"][figure.side.value]
    slots["device"] = list(HERALDRY)[figure.device % len(HERALDRY)]
    if figure.colours:
        field, charge = (f"#{bytes(colour).hex()}" for colour in figure.colours)
        slots |= {"field": field, "deep": field, "charge": charge}
    model = Assembler(slots, figure.pose, figure.variant).part("$model")
    made_for = float(slots["base"])
    scale = min(LARGEST, max(SMALLEST if made_for > 1 else SMALLEST_MAN, figure.base / made_for))
    if figure.base <= SOLO_BASE and made_for >= MONSTER_BASE:
        scale = 1.0
    matrix, offset = np.eye(3) * scale, np.zeros(3)
    if figure.pose is FigurePose.FALLEN:
        on_foot = slots["model"] == "footman"
        matrix = np.diag([1, 1, 0.7]) @ (rotation(0, -86, 12) if on_foot else rotation(0, 0, 84)) * scale
        offset = np.array([0, 0.55, 0.07] if on_foot else [-0.6, 0, 0.1]) * scale
    return tuple(solid.transformed(matrix, offset) for solid in model)
