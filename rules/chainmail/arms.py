"""A plain class of troops bought with a weapon, such as Heavy Foot with crossbows."""

from msgspec.structs import replace

from rules.chainmail.numbers import PACKAGE
from rules.chainmail.troops import POINTS, ROSTER, ChainmailTroop
from rules.tables import read_rows

_ROWS = read_rows(PACKAGE, "arms.csv")
_WEAPONS = {row["word"]: row["weapon"] for row in _ROWS}


def weapons_for(troops: ChainmailTroop) -> dict[str, float]:
    """The word for each weapon that they may be given, and its cost for a figure."""
    return {row["word"]: POINTS[row["weapon"]] for row in _ROWS if troops.name in row["classes"].split(";")}


def with_weapon(word: str, troops: ChainmailTroop) -> ChainmailTroop:
    """They are the book's type for that class and weapon, if it has one, and otherwise keep their move."""
    weapon = _WEAPONS[word]
    cost = troops.cost + POINTS[weapon]
    bearers = [other for other in ROSTER if other.weapon == weapon]
    for other in bearers:
        if (other.melee_class, other.morale_rating, other.cost) == (
            troops.melee_class,
            troops.morale_rating,
            cost,
        ):
            return replace(
                troops,
                cost=cost,
                **{
                    key: getattr(other, key)
                    for key in ("weapon", "range", "move", "charge", "traits", "icon")
                },
            )
    model = min(bearers, key=lambda other: other.mounted != troops.mounted)
    return replace(troops, cost=cost, weapon=weapon, range=model.range, icon=model.icon)
