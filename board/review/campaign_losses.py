"""After the battle: the losses in creatures, not figures, and what became of each named character."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import accumulate, count
from typing import NamedTuple

from board.engine.games import referee_of
from board.engine.muster_roll import BLANK_ROLL, NamedCharacter
from board.engine.referee import Wounds
from board.engine.state import State, Unit
from board.files.stat_blocks.block import read_block
from board.review.record import BattleRecord, Viewer
from board.review.unit_results import UnitFate, unit_fates
from board.table.errors import BadInput
from board.table.sides import Side
from rules import dice, words
from rules.profiles import Profile

UNHURT = Wounds(0, 0)


class CampaignFate(StrEnum):
    """In the order in which a unit's creatures are counted off, from the lowest face of a character's die."""

    FALLEN = "fallen"
    CAPTURED = "captured"
    SCATTERED = "scattered"
    GONE = "gone"
    """Sent away by magic, or taken off by the referee."""
    STANDING = "standing"


USUAL_FATES = CampaignFate.FALLEN, CampaignFate.SCATTERED, CampaignFate.STANDING
"""Those that have a column in a table of losses."""


class CharacterFate(NamedTuple):
    """What became of a single figure, or of one who is named among a unit's men."""

    name: str
    fate: CampaignFate
    wounds: Wounds = UNHURT
    hit_points: int = 0
    """Those that he began with, or 0 if they are not known."""
    among_men: NamedCharacter | None = None
    die: tuple[int, int] | None = None
    """The face and the sides of any die that decided it."""

    @property
    def hit_points_left(self) -> int:
        """In proportion to his health, rounded up."""
        hits, health = self.wounds.marked, self.wounds.most + 1
        return 0 if self.fate is CampaignFate.FALLEN else -(-self.hit_points * (health - hits) // health)

    @property
    def title(self) -> str:
        return str(self.among_men or self.name)

    @property
    def outcome(self) -> str:
        """Such as "scattered, with 31 of 61 hit points"."""
        hits, health = self.wounds.marked, self.wounds.most + 1
        if self.die:
            return f"{self.fate} ({self.die[0]} on a d{self.die[1]})"
        if self.hit_points and self.fate is not CampaignFate.GONE:
            return f"{self.fate}, at {self.hit_points_left} of {self.hit_points} hp"
        if hits and self.fate is not CampaignFate.FALLEN:
            return f"{self.fate}, at {health - hits} of {health} health"
        return self.fate


class UnitLosses(NamedTuple):
    """A unit, or single figures that were mustered together."""

    name: str
    troop: Profile
    mustered: tuple[Unit, ...]
    counts: Counter[CampaignFate]
    """Of creatures."""
    characters: tuple[CharacterFate, ...]

    @property
    def creatures(self) -> int:
        return self.counts.total()

    @property
    def individual(self) -> CharacterFate | None:
        """Its fate, if it is one creature. Otherwise its characters are among its men."""
        return self.characters[0] if self.creatures == 1 and self.characters else None

    @property
    def remark(self) -> str:
        """The creatures who are neither fallen, scattered nor standing."""
        rare = (fate for fate in CampaignFate if fate not in USUAL_FATES)
        return ", ".join(f"{self.counts[fate]:,} {fate}" for fate in rare if self.counts[fate])


class ArmyLosses(NamedTuple):
    side: Side
    units: list[UnitLosses]

    @property
    def counts(self) -> Counter[CampaignFate]:
        return sum((unit.counts for unit in self.units), Counter())

    @property
    def characters(self) -> list[CharacterFate]:
        return [character for unit in self.units for character in unit.characters]

    @property
    def summary(self) -> str:
        """Such as "Of 120 creatures: 23 fallen, 40 scattered and 57 standing"."""
        counts = self.counts
        fates = [f"{counts[fate]:,} {fate}" for fate in CampaignFate if counts[fate]]
        noun = "creature" if counts.total() == 1 else "creatures"
        return f"Of {counts.total():,} {noun}: {words.listed(fates)}"


def is_from_a_campaign(opening: State) -> bool:
    """Whether any of its troops were given in a campaign's terms."""
    units = *opening.units.values(), *opening.off_table
    return any(unit.muster_roll != BLANK_ROLL or opening.troop(unit).stat_block for unit in units)


def after_the_battle(record: BattleRecord) -> list[ArmyLosses]:
    """Both sides' losses. There are none while the battle goes on, or if the viewer can't see them all."""
    is_whole = record.viewer is Viewer.REFEREE or not record.has_secrets
    return [army_losses(record, side) for side in Side] if record.end.result and is_whole else []


def army_losses(record: BattleRecord, side: Side) -> ArmyLosses:
    """With the reserves that never came on, and without what magic summoned."""
    end, opening = record.end, record.battle.opening
    assert opening.seed is not None
    listed = {unit.id for unit in (*opening.units.values(), *opening.off_table)}
    waiting = (reserve.unit for reserve in end.reserves if reserve.unit.side is side)
    groups = [
        *unit_fates(record, side),
        *([UnitFate(unit, unit, 0, 0, 0, unit.figures, False)] for unit in waiting),
    ]
    real = (fates for fates in groups if fates[0].first.id in listed or end.troop(fates[0].first).cost)
    return ArmyLosses(side, [_unit_losses(end, opening.seed, fates) for fates in real])


def _unit_losses(end: State, seed: int, fates: Sequence[UnitFate]) -> UnitLosses:
    counts, characters = Counter[CampaignFate](), list[CharacterFate]()
    for fate in fates:
        unit, troop = fate.first, end.troop(fate.first)
        wounds, each = referee_of(end).wounds(end, fate.last), troop.creatures_per_figure(end.setup.options)
        figures = _figures(fate)
        added = figures.total() - unit.mustered  # by the referee
        head_count = (unit.muster_roll.head_count or unit.mustered * each) + added * each
        own = in_creatures(figures, each, wounds, head_count)
        counts += own
        if head_count > 1:
            characters += _men_in_the_ranks(unit, own, seed)
        elif unit.muster_roll.characters or not unit.group:
            among_men = next(iter(unit.muster_roll.characters), None)
            name = among_men.name if among_men else unit.name
            characters.append(
                CharacterFate(name, next(iter(own)), wounds, _hit_points(unit, troop), among_men)
            )
    unit = fates[0].first
    mustered = tuple(fate.first for fate in fates)
    return UnitLosses(unit.group or unit.name, end.troop(unit), mustered, counts, tuple(characters))


def _figures(fate: UnitFate) -> Counter[CampaignFate]:
    captured = min(fate.captured, fate.fled)
    counts = {
        CampaignFate.FALLEN: fate.killed,
        CampaignFate.CAPTURED: captured,
        CampaignFate.SCATTERED: fate.fled - captured,
        CampaignFate.GONE: fate.last.mustered - fate.killed - fate.fled - fate.standing,
        CampaignFate.STANDING: fate.standing,
    }
    return +Counter(counts)


def in_creatures(
    figures: Mapping[CampaignFate, int], each: int, wounds: Wounds, head_count: int
) -> Counter[CampaignFate]:
    """Shares out a head count as a unit's figures, of `each` creatures, ended. The fallen round down.

    Marked hits fell their share of one more figure.
    """
    nominal = Counter({fate: figures.get(fate, 0) * each for fate in CampaignFate})
    if living := [fate for fate in CampaignFate if nominal[fate] and fate is not CampaignFate.FALLEN]:
        struck = each * min(wounds.marked, wounds.most) // (wounds.most + 1)
        nominal[living[-1]] -= struck
        nominal[CampaignFate.FALLEN] += struck
    ends = [so_far * head_count // nominal.total() for so_far in accumulate(nominal.values())]
    return +Counter(
        {fate: end - start for fate, start, end in zip(CampaignFate, [0, *ends], ends, strict=False)}
    )


def _men_in_the_ranks(unit: Unit, counts: Counter[CampaignFate], seed: int) -> Iterator[CharacterFate]:
    """Each rolls a die with a side for every creature. No two are one creature, so ties roll again."""
    sides, taken = counts.total(), set[int]()
    for place, character in enumerate(unit.muster_roll.characters[:sides]):
        throws = (
            dice.throw([sides], seed, "after the battle", unit.id, place, tries)[0] for tries in count()
        )
        face = next(face for face in throws if face not in taken)
        taken.add(face)
        ends = accumulate(counts[fate] for fate in CampaignFate)
        fate = next(fate for fate, end in zip(CampaignFate, ends, strict=True) if face <= end)
        die = (face, sides) if len(counts) > 1 else None
        yield CharacterFate(character.name, fate, among_men=character, die=die)


def _hit_points(unit: Unit, troop: Profile) -> int:
    """As the army list gave them, or else its type's stat block."""
    if troop.stat_block and not unit.muster_roll.hit_points:
        with suppress(BadInput):
            return read_block(troop.stat_block, troop.name).hit_points or 0
    return unit.muster_roll.hit_points
