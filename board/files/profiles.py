"""Whether a troop profile that a save holds is one that the rules could play."""

from board import limits
from board.engine.referee import Referee
from board.files.kits import HIGHEST_LEVEL
from rules.book_of_war import troops as book_of_war
from rules.chainmail import troops as chainmail
from rules.fantasy.abilities import GLOSSARY
from rules.fantasy.creatures import fits
from rules.fantasy.tables import COMBAT, GRADES, SAVES, SPELLS
from rules.fantasy.traits import CreatureTraits
from rules.man.men import Gear, Man
from rules.man.tables import CALLINGS, SHOOTERS, SUITS, WEAPONS
from rules.troop import Troop

MOST_BLOWS = 100
CHARGE_ROWS = {troop.charge_row for troop in chainmail.ROSTER}


def is_playable(troop: Troop, referee: Referee) -> bool:
    """Its numbers need not be the book's, but its words must be ones that the tables have."""
    if type(troop) is not type(referee.roster[0]) or troop.cost < 0 or not _are_inches(troop.move):
        return False
    if isinstance(troop, book_of_war.BookOfWarTroop):
        ranges = book_of_war.LIMITS.items()
        return all(least <= getattr(troop, column) <= most for column, (least, most, _) in ranges)
    assert isinstance(troop, chainmail.ChainmailTroop)
    return (
        _is_chainmail(troop)
        and _is_nature(troop.breed)
        and (not isinstance(troop, Man) or _is_gear(troop.gear))
    )


def _are_inches(*lengths: float) -> bool:
    return all(0 <= length <= limits.TABLE_INCHES for length in lengths)


def _is_chainmail(troops: chainmail.ChainmailTroop) -> bool:
    engine = troops.engine
    reach = (engine.range_min, engine.range_max, engine.blast_diameter, engine.rod_width) if engine else ()
    return (
        _are_inches(troops.road_bonus, troops.charge, troops.range, *reach)
        and troops.loss_divisor > 0
        and troops.charge_row in CHARGE_ROWS
        and (
            not engine
            or engine.rod_bands in {troop.engine.rod_bands for troop in chainmail.ROSTER if troop.engine}
        )
    )


def _is_nature(nature: CreatureTraits) -> bool:
    return (
        all(map(_is_ability, nature.abilities))
        and 0
        < min(nature.figures, nature.hits_to_kill)
        <= max(nature.figures, nature.hits_to_kill)
        <= MOST_BLOWS
        and nature.base > 0
        and _are_inches(nature.fly, nature.base)
        and bool(nature.alignment.split())
        and nature.attack_as in ("", *chainmail.Class)
        and (nature.grade in GRADES or not (nature.grade or nature.has("magic")))
        and set(nature.row.split()) <= COMBAT.keys()
        and set(nature.saves_as.split()) <= SAVES.keys()
        and set(nature.spells) <= SPELLS.keys()
    )


def _is_ability(ability: str) -> bool:
    name, *terms = ability.split() or [""]
    takes = GLOSSARY[name].takes if name in GLOSSARY else None
    return takes is not None and len(takes) == len(terms) and all(map(fits, terms, takes))


def _is_gear(gear: Gear) -> bool:
    return (
        {gear.hand, gear.sidearm} <= {"", *WEAPONS}
        and gear.missile in ("", *SHOOTERS)
        and gear.suit in SUITS
        and gear.calling in CALLINGS
        and 0 < gear.level <= HIGHEST_LEVEL
    )
