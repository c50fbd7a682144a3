"""One figure's attack on another, blow by blow: the fight for which Book of War rolls a single die."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from rules import dice
from rules.tables import read_numbers, read_table

D20 = 20


class D20Numbers(Struct, frozen=True):
    men: int
    front: int
    rounds: int
    to_hit: int
    hit_die: int
    damage_die: int


class Armor(Struct, frozen=True):
    name: str
    armor_class: int
    score: int
    """What hits it on Book of War's d6."""

    @property
    def need(self) -> int:
        """What hits it on a d20."""
        return NUMBERS.to_hit - self.armor_class


NUMBERS = read_numbers(__package__, "numbers.csv", D20Numbers)
ARMORS = {armor.name: armor for armor in read_table(__package__, "armor.csv", Armor)}
BLOWS = NUMBERS.front * NUMBERS.rounds


class D20Blow(NamedTuple):
    round: int
    """From 1."""
    file: int
    foe: int
    """Which of the defenders it is aimed at."""
    roll: int
    damage: int
    """0 for a miss."""
    left: int
    """The foe's hit points afterwards."""


class D20Fight(NamedTuple):
    hit_points: tuple[int, ...]
    """Each defender's at the start, the front rank first."""
    blows: tuple[D20Blow, ...]

    @property
    def felled(self) -> int:
        return sum(not blow.left for blow in self.blows)


def fight(armor: Armor, faces: Iterator[int]) -> D20Fight:
    """Each attacker faces one foe at a time, and wounds add up. A rear man steps in for each who falls."""
    hit_points = tuple(next(faces) for _ in range(NUMBERS.men))
    left, foes, blows = list(hit_points), dict(enumerate(range(NUMBERS.front))), []
    rear = list(range(NUMBERS.front, NUMBERS.men))
    for number in range(1, NUMBERS.rounds + 1):
        for file in range(NUMBERS.front):
            roll, damage = next(faces), next(faces)
            if file not in foes and rear:
                foes[file] = min(rear, key=lambda man: abs(man % NUMBERS.front - file))
                rear.remove(foes[file])
            if (foe := foes.get(file)) is not None:
                damage *= roll >= armor.need
                left[foe] = max(0, left[foe] - damage)
                blows.append(D20Blow(number, file, foe, roll, damage, left[foe]))
                if not left[foe]:
                    del foes[file]
    return D20Fight(hit_points, tuple(blows))


def fights(armor: Armor, number: int, seed: int) -> Iterator[D20Fight]:
    sides = [NUMBERS.hit_die] * NUMBERS.men + [D20, NUMBERS.damage_die] * BLOWS
    faces = iter(dice.throw(sides * number, seed, "ten men", armor.name))
    return (fight(armor, faces) for _ in range(number))
