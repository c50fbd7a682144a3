"""Remembering the enemies who have gone out of sight, from nothing but the side's own views."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from board.engine.games import referee_of
from board.engine.state import Clock, Effect, Engagement, State, Unit
from board.table.contact import distance
from board.table.geometry import Point

REMEMBERED_TURNS = 6
SEARCHED_WITHIN = 2.0
"""A unit that comes within so many inches of where an enemy was last seen has found the place empty."""


class VanishedUnit(NamedTuple):
    unit: Unit
    """As it was last seen."""
    turn: int
    """When that was."""
    keeping: tuple[tuple[str, Point | None], ...] = ()
    """The kind and the aim of each spell that it was keeping up, and still is. It can't have moved."""


def _kept(effects: tuple[Effect, ...], caster: str) -> list[tuple[str, Point | None]]:
    """A view gives the spells of an unseen caster to nobody, whose name is empty."""
    return [
        (effect.kind, effect.use.at)
        for effect in effects
        if effect.use.unit == caster and (effect.kept or effect.pending)
    ]


class Sightings(Struct, frozen=True):
    """What was in the side's last view, and who has dropped out of its views without being seen to die."""

    units: dict[str, Unit] = {}
    effects: tuple[Effect, ...] = ()
    engagements: tuple[Engagement, ...] = ()
    clock: Clock = Clock()
    vanished: tuple[VanishedUnit, ...] = ()

    def after(self, view: State) -> "Sightings":
        """Takes in the next view on which the side acts."""
        vanished = tuple(self._still_missing(view)) if view.partly_hidden else ()
        return Sightings(view.units, view.effects, view.engagements, view.clock, vanished)

    def _still_missing(self, view: State) -> Iterator[VanishedUnit]:
        side, turn = referee_of(view).acting(view), view.clock.turn
        # One who goes in the side's own phase, or was hit, in melee or in flight, has been destroyed.
        fighting = {name for fight in self.engagements for name in (fight.attacker, fight.defender)}
        gone = [
            VanishedUnit(unit, self.clock.turn, tuple(_kept(self.effects, name)))
            for name, unit in self.units.items()
            if unit.side is not side
            and self.clock != view.clock
            and not (unit.routed or unit.hits or name in fighting)
        ]
        unclaimed, own = _kept(view.effects, ""), view.army(side)
        for missing in (*self.vanished, *gone):
            if missing.unit.id in view.units or missing.unit.troop not in view.setup.troops:
                continue
            if keeping := tuple(spell for spell in missing.keeping if spell in unclaimed):
                yield VanishedUnit(missing.unit, turn, keeping)
            elif turn - missing.turn <= REMEMBERED_TURNS and not any(
                distance(unit.block, missing.unit.block) < SEARCHED_WITHIN for unit in own
            ):
                yield missing._replace(keeping=())
