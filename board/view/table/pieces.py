"""What is drawn for a unit, in either style: as miniatures or as counters."""

import zlib
from typing import NamedTuple

from board.engine.games import referee_of
from board.engine.state import State, Unit
from board.table.block import Block
from board.table.geometry import Bounds
from board.table.sides import Side
from board.view.miniatures.paints import HERALDRY
from board.view.table.elevation import Perch, elevation_of, shown_at
from board.view.table.equipment import EquipmentModel, carried_by, works_of
from board.view.table.occlusion import Cover, Occlusion
from rules.profiles import Profile

TOKEN = 1.0
"""Inches across the disc under a leader, or under a figure on a tiny base."""
LEADER_AHEAD = -0.2
"""Inches from a unit's front edge to the miniature of a leader whom it carries."""
SOLID, SECRET = 255, 130
"""The opacity of a unit that all can see, and of a hidden one or an illusion."""


class UnitPiece(NamedTuple):
    """All that decides how a unit looks."""

    block: Block
    troop: Profile
    side: Side
    routed: bool = False
    aloft: bool = False
    fighting: bool = False
    dying: tuple[int, ...] = ()
    """The numbers of the figures that are killed, and lie on their bases until the phase ends."""
    leader: Profile | None = None
    escort: str = ""
    """The words for a figure who goes with it and is no unit, such as an army's commander."""
    captives: int = 0
    """The enemy figures that it leads along behind it."""
    device: int = 0
    """Chooses its heraldry."""
    opacity: int = SOLID
    height: float = 0.0
    """Of the wall, tower or stair on which it stands."""
    perches: tuple[Perch, ...] = ()
    equipment: tuple[EquipmentModel, ...] = ()
    occlusion: Occlusion | None = None
    """That of a castle, if one is near."""

    @property
    def flat(self) -> "UnitPiece":
        """As its bases are drawn."""
        block = shown_at(self.block, self.height, self.perches)
        return self if block is self.block else self._replace(block=block)

    @property
    def is_perched(self) -> bool:
        """Whether it is one man, off his base."""
        return bool(self.perches) and self.block.figures == 1

    @property
    def cover(self) -> Cover:
        """What hides its bases."""
        if self.occlusion is None or self.aloft or self.is_perched:
            return ()
        found = {
            entry for base in self.block.bases for entry in self.occlusion.cover(base.centre, self.height)
        }
        return tuple(sorted(found, key=lambda entry: entry[1]))

    @property
    def extent(self) -> Bounds:
        """All that is drawn flat on the table for it: its shadow, its pointed front and any token."""
        block = self.flat.block
        if self.leader or is_tiny(block):
            return block.bounds(TOKEN * 0.8)
        return block.bounds(0.7 if self.aloft else 0.4)


def piece_of(state: State, unit: Unit) -> UnitPiece:
    referee = referee_of(state)
    badges, elevation = referee.badges(state, unit), elevation_of(state)
    occlusion = elevation.occlusion
    return UnitPiece(
        unit.block,
        state.troop(unit),
        unit.side,
        unit.routed,
        unit.aloft,
        fighting=any(unit.id in (melee.attacker, melee.defender) for melee in state.engagements),
        dying=tuple(referee.dying(unit)),
        leader=state.troop(unit.leader) if unit.leader else None,
        escort=" ".join(filter(None, (badge.figure for badge in badges))),
        captives=sum(badge.captives for badge in badges),
        device=zlib.crc32((unit.group or unit.id).encode()) % len(HERALDRY),
        opacity=SECRET if unit.hidden or unit.phantom else SOLID,
        height=elevation.height_at(unit.block.centre),
        perches=elevation.perches_of(unit.block),
        equipment=(*carried_by(state, unit), *works_of(unit, badges)),
        occlusion=occlusion if occlusion and occlusion.is_near(unit.block.extent) else None,
    )


def is_tiny(block: Block) -> bool:
    """Whether a figure's base is too small to see or to point at, so that it is given a token."""
    return block.figures == 1 and max(block.base) < 0.6
