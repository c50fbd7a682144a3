"""Bows, crossbows, thrown weapons and the arquebus: rates of fire, and what a volley kills."""

import math
from typing import Literal, NamedTuple

from msgspec import Struct

from rules import words
from rules.chainmail.body import Body
from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.troops import Armor, ChainmailTroop, Missile
from rules.pools import Hits, Line, Lookup, Modifier, TableCell, Total
from rules.procedure import Procedure, Roll
from rules.tables import read_table

Cover = Literal["none", "half", "more"]


class MissileRow(Struct, frozen=True):
    armor: Armor
    firers_min: int
    firers_max: int
    high_from_die: int
    kills_low: int
    kills_high: int


class ArquebusBand(Struct, frozen=True):
    range_max: float
    hit_min: int


TABLE = read_table(PACKAGE, "missile.csv", MissileRow)
ARQUEBUS = read_table(PACKAGE, "arquebus.csv", ArquebusBand)
BETTER: dict[Armor, Armor] = {"unarmored": "half", "half": "full"}
ARMOR_NAMES = {"unarmored": "no armor", "half": "half armor", "full": "full armor"}


class Rate(NamedTuple):
    shots: int
    roll_off: bool = False
    """The shot is made only by beating the enemy's die."""


def rate_of_fire(missile: Missile, moved: float) -> Rate:
    """`moved` is the share of its move that the unit has spent."""
    if missile.kind != "thrown" and moved > 0.5 + 1e-6:
        return Rate(1, roll_off=True)
    return Rate(1 if moved else missile.shots_standing)


def indirect_range(troops: ChainmailTroop) -> float:
    return troops.range - troops.range / NUMBERS.indirect_range_cut


class Volley(NamedTuple):
    firer: Body
    target: Body
    firers: int
    inches: float
    cover: Cover = "none"
    indirect: bool = False
    rest: bool = False
    roll_off: bool = False
    number: int = 1
    """Which of the unit's shots this turn it is."""
    worth: float = 1
    """The hits that each kill on the table counts as."""

    def hits(self, result: int) -> int:
        return math.floor((result // 2 if self.halved else result) * self.worth)

    @property
    def halved(self) -> bool:
        return self.cover != "none" and not self.indirect and self.firer.troops.weapon != "arquebus"

    @property
    def roll(self) -> Roll:
        pool = _arquebus(self) if self.firer.troops.weapon == "arquebus" else _archery(self)
        return Roll(self.firer.id, f"shooting/{self.number}", (pool,))


def groups(firers: int, most: int) -> list[int]:
    """The fewest groups, as nearly equal as can be."""
    count = math.ceil(firers / most)
    return [firers // count + (group < firers % count) for group in range(count)]


def _archery(volley: Volley) -> Lookup:
    firer, armor = volley.firer, volley.target.troops.missile_armor
    working = []
    if volley.indirect:
        armor = BETTER[armor]
        working.append(Line("Indirect fire", f"as {ARMOR_NAMES[armor]}"))
    if volley.halved:
        working.append(Line("Soft cover", "kills halved"))
    rows = [row for row in TABLE if row.armor == armor]
    cells = tuple(
        TableCell(f"Kills by {size} on {ARMOR_NAMES[armor]}", row.kills_low, row.kills_high)
        for size in groups(volley.firers, rows[-1].firers_max)
        for row in rows
        if row.firers_min <= size <= row.firers_max
    )
    bonus = firer.troops.missile.bonus if firer.troops.missile else 0
    return Lookup(
        dice=len(cells),
        label=f"{words.count(volley.firers, 'firer')} in {words.count(len(cells), 'group')}",
        working=tuple(working),
        cells=cells,
        score=rows[0].high_from_die,
        modifiers=firer.with_boons(
            [Modifier("Heavy crossbows", bonus)] if bonus else [], False, 6 - rows[0].high_from_die
        ),
        helper=firer.helper,
    )


def _arquebus(volley: Volley) -> Hits:
    band = next((band for band in ARQUEBUS if volley.inches <= band.range_max + 1e-6), ARQUEBUS[-1])
    modifiers = (
        Modifier("Half cover", NUMBERS.half_cover if volley.cover == "half" else 0),
        Modifier("More than half cover", NUMBERS.more_cover if volley.cover == "more" else 0),
        Modifier("From a rest", NUMBERS.rest if volley.rest else 0),
        *volley.firer.each_die,
    )
    return Hits(
        dice=volley.firers,
        label=f"{words.count(volley.firers, 'firer')}, 1 die each",
        score=band.hit_min,
        score_label=f"Within {words.inches(band.range_max)}",
        modifiers=tuple(modifier for modifier in modifiers if modifier.value),
        helper=volley.firer.helper,
    )


OWN_ROLL_OFF = Total(dice=1, label="Roll-off", working=(Line("Must beat", "the enemy's"),))
ENEMY_ROLL_OFF = Total(dice=1, label="Enemy")


def wins_roll_off(unit: str) -> Procedure[bool]:
    own = yield Roll(unit, "roll-off to shoot", (OWN_ROLL_OFF,))
    return own > (yield Roll(unit, "the enemy's die in the roll-off", (ENEMY_ROLL_OFF,)))


def shoot(volley: Volley) -> Procedure[int | None]:
    """The hits, or None if the shot was not got off."""
    if volley.roll_off and not (yield from wins_roll_off(volley.firer.id)):
        return None
    return min(volley.target.figures * volley.target.troops.hits_to_kill, volley.hits((yield volley.roll)))


def expected_kills(volley: Volley) -> float:
    """If the shot is got off."""
    chances = volley.roll.chances()
    return sum(volley.hits(result) * chance for result, chance in chances.items())
