"""One man's shot at another."""

from typing import Literal, NamedTuple

from rules.chainmail.missiles import ENEMY_ROLL_OFF, OWN_ROLL_OFF
from rules.chainmail.numbers import NUMBERS as MASS
from rules.man.men import armour_name
from rules.man.strokes import Fate, Fighter, System, fall, named, wounds
from rules.man.tables import NUMBERS, SHOOTERS, bands_of, range_of
from rules.pools import Modifier, Stroke
from rules.procedure import Procedure, Roll

Cover = Literal["none", "soft", "hard"]


def reach_of(missile: str, indirect: bool) -> float:
    return range_of(missile) * (1 - indirect / MASS.indirect_range_cut)


class Shot(NamedTuple):
    shooter: Fighter
    target: Fighter
    inches: float
    cover: Cover = "none"
    indirect: bool = False
    at_horse: bool = False
    system: System = System.TABLE
    roll_off: bool = False
    """He has moved more than half, and shoots only if he beats the enemy's die."""
    number: int = 1
    """Which of his shots this turn it is."""

    @property
    def band_limits(self) -> list[float]:
        """The inches at which each third of the range ends."""
        missile = self.shooter.gear.missile
        thirds, reach = len(bands_of(missile)), reach_of(missile, self.indirect)
        return [reach * third / thirds for third in range(1, thirds + 1)]

    @property
    def band(self) -> dict[str, str] | None:
        """The row for this third of the range, or None if it is out of range."""
        rows = zip(bands_of(self.shooter.gear.missile), self.band_limits, strict=True)
        return next((row for row, limit in rows if self.inches <= limit + 1e-6), None)

    @property
    def hindrances(self) -> tuple[Modifier, ...]:
        cover = {"none": 0, "soft": NUMBERS.soft_cover, "hard": NUMBERS.hard_cover}[self.cover]
        return named(
            ("Indirect", NUMBERS.indirect) if self.indirect else (f"{self.cover.capitalize()} cover", cover),
            *self.shooter.aim,
        )

    @property
    def stroke(self) -> Stroke | None:
        """By the book's table; None where it says that no kill is possible."""
        gear, target, band = self.shooter.gear, self.target.gear, self.band
        column = target.kit.horse_armour if self.at_horse else target.armour
        if band is None or band[column] == "-":
            return None
        effect = "Wounds" if self.target.life > 1 else "Kills"
        return Stroke(
            dice=2,
            label=f"{self.shooter.name}'s {SHOOTERS[gear.missile].name}",
            score=int(band[column]),
            score_label=f"{band['band'].capitalize()} range, against {armour_name(column)}",
            effect="Kills the horse" if self.at_horse else effect,
            modifiers=(*self.hindrances, *named(("Leader", NUMBERS.leader * gear.leader))),
        )


def shoot(shot: Shot) -> Procedure[Fate | None]:
    """None if he loses the roll-off."""
    shooter, target, purpose = shot.shooter, shot.target, f"shot/{shot.number}"
    if shot.roll_off:
        own = yield Roll(shooter.id, f"roll-off/{purpose}", (OWN_ROLL_OFF,))
        if own <= (yield Roll(shooter.id, f"enemy's roll-off/{purpose}", (ENEMY_ROLL_OFF,))):
            return None
    if shot.system is not System.TABLE:
        dealt = yield from wounds(shot.system, shooter, target.gear, purpose, 1, *shot.hindrances)
        return Fate(dead=dealt >= target.life, wounds=min(dealt, target.life))
    if (stroke := shot.stroke) is None or not (yield Roll(shooter.id, purpose, (stroke,))):
        return Fate()
    if shot.at_horse:
        return Fate(fell=True, stunned=(yield from fall(target, f"{shooter.id}/{purpose}")))
    return Fate(wounds=1) if target.life > 1 else Fate(dead=True)
