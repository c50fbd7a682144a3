"""Siege equipment and pools of oil, as the state holds them."""

from collections.abc import Collection
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from board.table.block import Block
from board.table.geometry import Outline, Pose
from board.table.sides import Side
from rules.siege.assault import ASSAULT
from rules.siege.equipment import EQUIPMENT, PieceKind, PieceRow


class SiegePiece(Struct, frozen=True, omit_defaults=True):
    """A ladder, a mantlet, a ram or a siege tower."""

    id: str
    kind: PieceKind
    side: Side
    pose: Pose
    """The middle of its front, or a ladder's head, after the last order. See `State.pose_of`."""
    crew: tuple[str, ...] = ()
    """The units that carry or push it. It goes with the first, and at 1:1 the others follow him."""
    against: str = ""
    """The structure at which it stands: a ladder is raised, a drawbridge down, or a ram at work."""
    since: int = 0
    """The turn in which it got there; or in which a ladder was thrown down."""
    climbers: tuple[str, ...] = ()
    """Those on a ladder, the highest first; or at a siege tower's drawbridge, the foremost first."""
    top: tuple[str, ...] = ()
    """At 1:1, the men on top of a siege tower."""
    damage: int = 0
    alight: int = 0
    """The turn in which it caught fire."""
    rock: int = 0
    """The last turn in which a rock was dropped on it."""
    tried: int = 0
    """The last turn in which the garrison tried to catch this ram."""
    caught: int = 0
    """The blows that a ram has still to lose."""

    @property
    def row(self) -> PieceRow:
        return EQUIPMENT[self.kind]

    @property
    def is_raised(self) -> bool:
        """Whether it is a ladder that stands against a wall."""
        return self.kind is PieceKind.LADDER and bool(self.against)

    @property
    def carrier(self) -> str:
        """The unit that it goes with, if any."""
        return self.crew[0] if self.crew else ""

    @property
    def riders(self) -> tuple[str, ...]:
        return *self.climbers, *self.top

    @property
    def lead(self) -> float:
        """The inches by which its front is ahead of its carrier's. A ladder is carried overhead."""
        return 0.0 if self.kind is PieceKind.LADDER else self.row.depth

    def without(self, names: Collection[str]) -> Self:
        """Once some units have left it."""
        crew, climbers, top = (
            tuple(name for name in group if name not in names)
            for group in (self.crew, self.climbers, self.top)
        )
        return replace(self, crew=crew, climbers=climbers, top=top)

    def is_swept(self, turn: int) -> bool:
        """Whether it is a ladder from which nobody fights in a turn, because a rock has come down it."""
        return self.is_raised and self.rock == turn

    def outline_at(self, pose: Pose) -> Outline:
        return pose.box(self.row.width, self.row.depth)

    def pose_with(self, carrier: Block, number: int = 0, among: int = 1) -> Pose:
        """Where it is when it is one of several alike that are spread along a carrier's front."""
        if self.kind is PieceKind.LADDER and among <= carrier.files:
            right = (int((number + 0.5) * carrier.files / among) + 0.5) * carrier.base[0]
        else:
            right = (number + 0.5) * carrier.width / among
        return carrier.pose.shifted(right - carrier.width / 2, self.lead)


class OilPool(Struct, frozen=True):
    """Burning oil at the foot of a wall."""

    pose: Pose
    """Where it was poured, on the wall's face, looking at the wall."""
    until: int
    """The last turn in which nobody may enter it."""

    @property
    def outline(self) -> Outline:
        return self.pose.box(ASSAULT.oil_pool_width, ASSAULT.oil_pool_depth)
