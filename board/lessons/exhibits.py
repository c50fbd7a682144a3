"""What a lesson works out and shows beside the table: duels, one figure's fight, and a conversion."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from board.engine.games import referee_of
from board.engine.referee import Referee
from board.engine.state import State
from board.files.conversions import worksheet_of
from board.files.game_files import files_for
from board.files.lessons import Step
from board.files.names import find_troop, key_of
from board.files.stat_blocks.block import read_block
from board.lab.duels.pairing import duel
from board.lessons.directions import find_unit
from board.table.errors import BadInput
from rules import words
from rules.book_of_war.troops import BookOfWarTroop
from rules.conversion.worksheet import Worksheet
from rules.figure.fight import ARMORS, BLOWS, NUMBERS, Armor, D20Fight, fights
from rules.pools import Hits
from rules.profiles import Profile

DUELS = 100_000


class Duel(NamedTuple):
    first: BookOfWarTroop
    second: BookOfWarTroop
    win_rate: float
    """The share of the duels that the first wins."""


class DuelsExhibit(NamedTuple):
    duels: tuple[Duel, ...]

    def facts(self) -> dict[str, str]:
        rates = {
            f"duel.{number}": words.percent(pair.win_rate) for number, pair in enumerate(self.duels, start=1)
        }
        return rates | {"duels": f"{DUELS:,}"}


class CloseUp(NamedTuple):
    """One figure's fight, as far as the end of one of its rounds."""

    armor: Armor
    fight: D20Fight
    round: int

    def facts(self) -> dict[str, str]:
        now = [blow for blow in self.fight.blows if blow.round == self.round]
        numbers = {
            "men": NUMBERS.men,
            "front": NUMBERS.front,
            "rounds": NUMBERS.rounds,
            "blows": BLOWS,
            "need": self.armor.need,
            "hits": sum(bool(blow.damage) for blow in now),
            "felled": sum(not blow.left for blow in now),
            "all_felled": sum(not blow.left for blow in self.fight.blows if blow.round <= self.round),
        }
        return {f"men.{name}": f"{number}" for name, number in numbers.items()}


class FelledByArmor(NamedTuple):
    armor: Armor
    felled: tuple[float, ...]
    """The share of fights in which no man fell, one man, and so on."""

    @property
    def share(self) -> float:
        """The mean share of a figure's men that fall."""
        return sum(men * share for men, share in enumerate(self.felled)) / NUMBERS.men

    @property
    def die(self) -> float:
        """The chance that Book of War's one die takes the whole figure."""
        return Hits(dice=1, score=self.armor.score, score_label="").chance


class ManyFights(NamedTuple):
    number: int
    tallies: tuple[FelledByArmor, ...]

    def facts(self) -> dict[str, str]:
        facts = {"fights": f"{self.number:,}"}
        for tally in self.tallies:
            facts[f"{tally.armor.name}.felled"] = words.percent(tally.share)
            facts[f"{tally.armor.name}.die"] = words.percent(tally.die)
            facts[f"{tally.armor.name}.score"] = f"{tally.armor.score}"
            facts[f"{tally.armor.name}.need"] = f"{tally.armor.need}"
        return facts


class WorksheetExhibit(NamedTuple):
    """How a type's numbers follow from its stat block."""

    troop: Profile
    sheet: Worksheet

    def facts(self) -> dict[str, str]:
        block = self.sheet.block
        numbers = {
            "hit_dice": block.hit_dice,
            "armor_class": block.armor_class,
            "hit_points": block.hit_points,
        }
        return {f"block.{name}": f"{number}" for name, number in numbers.items() if number is not None}


Exhibit = DuelsExhibit | CloseUp | ManyFights | WorksheetExhibit


def exhibit_for(step: Step, opening: State, seed: int) -> Exhibit | None:
    referee = referee_of(opening)
    if sum(map(bool, (step.duels, step.ten_men, step.many_fights, step.worksheet))) > 1:
        raise BadInput('a step can have only one of "duels", "ten_men", "many_fights" and "worksheet".')
    if step.worksheet:
        troop = opening.troop(find_unit(opening, step.worksheet))
        if not troop.stat_block:
            raise BadInput(f"{troop.name} was not made from a stat block, and so has no worksheet.")
        schema = files_for(referee).troop_schema()
        return WorksheetExhibit(troop, worksheet_of(read_block(troop.stat_block, troop.name), schema))
    if step.duels:
        return DuelsExhibit(tuple(_duel(referee, one, other, seed) for one, other in step.duels))
    if step.ten_men:
        armor = ARMORS.get(key_of(step.ten_men.armor))
        if armor is None or step.ten_men.round > NUMBERS.rounds:
            armors = words.listed(list(ARMORS), "or")
            raise BadInput(f'"ten_men" takes an armor of {armors}, and a round of 0 to {NUMBERS.rounds}.')
        return CloseUp(armor, next(fights(armor, 1, seed)), step.ten_men.round)
    return _many_fights(step.many_fights, seed) if step.many_fights else None


@lru_cache(maxsize=32)
def _duel(referee: Referee, one: str, other: str, seed: int) -> Duel:
    first, second = (find_troop(name, referee.roster) for name in (one, other))
    if not (isinstance(first, BookOfWarTroop) and isinstance(second, BookOfWarTroop)):
        raise BadInput("only the troops of Book of War can duel.")
    return Duel(first, second, duel(first, second, DUELS, seed).win_rate)


@lru_cache(maxsize=4)
def _many_fights(number: int, seed: int) -> ManyFights:
    tallies = []
    for armor in ARMORS.values():
        felled = Counter(fight.felled for fight in fights(armor, number, seed))
        tallies.append(FelledByArmor(armor, tuple(felled[men] / number for men in range(NUMBERS.men + 1))))
    return ManyFights(number, tuple(tallies))
