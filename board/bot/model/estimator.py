"""The questions that the bots ask about any game. Answers are shares of a unit's worth, cached."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import IntEnum
from functools import cache, lru_cache
from pkgutil import resolve_name
from typing import ClassVar, NamedTuple

from board.engine.games import GAMES, referee_of
from board.engine.referee import Referee
from board.engine.state import State, Unit
from board.table.block import Arc
from board.table.sight import SightRules
from board.table.terrain import Ground
from rules.profiles import Profile

CACHE_SIZE = 20_000
"""The most answers of each sort that are cached. The limit keeps a long trial's memory level."""
BANDS = 6
"""A range is cut in so many parts, which suits both halves and thirds."""
ALL_ROUND = 180.0


class BattleConditions(NamedTuple):
    """What changes the odds of everyone in a battle."""

    options: tuple[tuple[str, str], ...]
    """Each of the estimator's `odds_options`, and its choice."""
    weather: str = ""
    sight: float = math.inf
    """The inches at which an enemy can be seen."""


class TroopFacts:
    """A troop type in some conditions. There is one of these for each, which makes it quick to look up."""

    def __init__(self, troop: Profile, conditions: BattleConditions) -> None:
        self.troop, self.move = troop, troop.move
        self.weather, self.options = conditions.weather, dict(conditions.options)
        self.width, self.depth = troop.base_size
        self.range = self.least_range = 0.0
        self.left_arc = self.right_arc = ALL_ROUND
        """The degrees to each side within which it shoots."""
        self.fights = True
        """Whether it can start a melee."""
        self.reach = 0.0
        """The inches from which it can strike straight ahead without touching, as if by a short volley."""


class Force(NamedTuple):
    """All about a unit that its odds depend on."""

    kind: TroopFacts
    figures: int
    files: int
    routed: bool = False
    sheltered: bool = False
    """Whether it stands on ground that gives cover in this game."""
    mustered: int = 0
    tested: bool = False
    tired: bool = False
    loose: bool = False
    marked: int = 0
    """Hits that have not yet removed a figure."""
    halted: bool = False
    """Horse of the side that is not acting, which would be caught standing."""
    square: bool = False
    hedgehog: bool = False

    def struck_on(self, arc: Arc) -> Arc:
        """What an attack on one side counts as. A square has no flank or rear."""
        return Arc.FRONT if self.square else arc

    def face(self, arc: Arc) -> float:
        """The inches along one side."""
        if arc is Arc.FRONT or arc is Arc.REAR:
            return self.files * self.kind.width
        return -(-self.figures // self.files) * self.kind.depth


class Assault(NamedTuple):
    """One unit's part in a melee against another."""

    force: Force
    arc: Arc
    charge: bool = False
    fresh: bool = True
    touching: int = 0
    """The figures in contact, if that has been measured."""


class Front(NamedTuple):
    """Where one force in a melee has attacked another. The two are numbered as in `Melee.forces`."""

    attacker: int
    defender: int
    arc: Arc
    charge: bool = False
    fresh: bool = True
    inches: float = 0.0
    """The length of the contact, if that has been measured."""


class Melee(NamedTuple):
    """Any number of forces, linked by their contacts."""

    forces: tuple[Force, ...]
    own: int
    """So many, the first, belong to the side that is acting."""
    fronts: tuple[Front, ...]
    rounds: int = 0
    """The rounds for which it is followed; 0 for as long as it is likely to be left to itself."""

    def contact_lengths(self) -> list[float]:
        """The inches of each front. A latecomer must make do with what is left of a side."""
        free, found = dict[tuple[int, Arc], float](), []
        for attacker, defender, arc, _, _, measured in self.fronts:
            force = self.forces[attacker]
            room = free.setdefault((defender, arc), self.forces[defender].face(arc))
            inches = measured or min(force.face(Arc.FRONT), max(room, force.kind.width))
            free[defender, arc] = (room - inches) / 2
            found.append(inches)
        return found


class ExpectedFate(NamedTuple):
    """What a melee does to one force."""

    share: float = 0.0
    """The share of its worth that it loses."""
    fallen: float = 0.0
    """The figures that are killed."""
    broken: float = 0.0
    """The chance that it flees, surrenders or is wiped out."""


class Damage(NamedTuple):
    """The figures that an attack kills. A hit that is only marked is a part of one."""

    mean: float = 0.0
    variance: float = 0.0

    @staticmethod
    def of(chances: Mapping[int, float], each: float = 1.0) -> "Damage":
        """From the chance of every number of hits, `each` of which kills so many figures."""
        mean = sum(hits * chance for hits, chance in chances.items())
        variance = sum((hits - mean) ** 2 * chance for hits, chance in chances.items())
        return Damage(mean * each, variance * each**2)

    def plus(self, other: "Damage") -> "Damage":
        return Damage(self.mean + other.mean, self.variance + other.variance)

    def sometimes(self, chance: float) -> "Damage":
        return Damage(chance * self.mean, chance * (self.variance + (1 - chance) * self.mean**2))


class MeleeEstimate(NamedTuple):
    """The shares lost by the time that a melee against one defender is over."""

    defender: float
    attackers: tuple[float, ...]


class Effort(IntEnum):
    """How much of its move a shooter has used."""

    NONE = 0
    HALF = 1
    MORE = 2


class MeleeRole(IntEnum):
    """The part that some figures have in a melee."""

    OPENING = 0
    """They attack, in the first round."""
    REPLY = 1
    """They answer that."""
    LATER = 2
    HELPING = 3
    """They strike one who is busy with somebody else."""
    STRIKE = 4
    """They strike an attacker before he can."""


class Estimator(ABC):
    """A game must give `_combat`. The rest has defaults that suit one with no shooting and no cover."""

    sight: ClassVar[SightRules] = SightRules(dense=frozenset(), depth=0.0, solid=frozenset())
    shelter: ClassVar[frozenset[Ground]] = frozenset()
    """The ground on which a force is `sheltered`."""
    blind: ClassVar[frozenset[Ground]] = frozenset()
    """The ground from which nobody shoots."""
    smooth: ClassVar[frozenset[Ground]] = frozenset()
    """The ground that a charge can cross."""
    routers: ClassVar[float] = 0.0
    """What is left of a unit's worth while it flees."""
    withdraws: ClassVar[bool] = False
    """Whether troops may step out of a melee for nothing."""
    reach: ClassVar[float] = 0.0
    """The inches between bases at which a melee begins."""
    alternates: ClassVar[bool] = False
    """Whether the sides take whole turns, in an order that is known from the start."""
    join_within: ClassVar[float] = 0.0
    """The inches from a melee within which a unit that `joins` is drawn in before the first blow."""
    odds_options: ClassVar[tuple[str, ...]] = ()
    """The keys of the options that change the odds of an attack."""

    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.kind = lru_cache(maxsize=1024)(self._kind)
        self.combat = lru_cache(maxsize=CACHE_SIZE)(self._combat)
        self.shot = lru_cache(maxsize=CACHE_SIZE)(self._shot)
        self.melee = lru_cache(maxsize=CACHE_SIZE)(self._melee)
        self.duel = lru_cache(maxsize=CACHE_SIZE)(self._duel)
        self.volley = lru_cache(maxsize=CACHE_SIZE)(self._volley)

    def conditions(self, view: State) -> BattleConditions:
        return BattleConditions(tuple([(key, view.setup.options[key]) for key in self.odds_options]))

    def troop(self, view: State, unit: Unit) -> Profile:
        """As the battle's options have it, and with any leader who fights as a part of it."""
        return view.troop(unit)

    def kind_of(self, view: State, unit: Unit) -> TroopFacts:
        return self.kind(self.troop(view, unit), self.conditions(view))

    def force(self, view: State, unit: Unit) -> Force:
        return Force(self.kind_of(view, unit), unit.figures, unit.block.files, unit.routed)

    def worth(self, force: Force) -> float:
        return force.kind.troop.price(force.figures) * (self.routers if force.routed else 1)

    def figure_worth(self, troop: Profile) -> float:
        return troop.price(1)

    def typical(self, force: Force) -> Force:
        """One that fights like it, figure for figure, and stands for many sizes and shapes."""
        files = 1 if force.kind.troop.alone else 4 if force.kind.troop.family and force.figures < 5 else 10
        figures = files * (2 if files > 1 and force.figures >= 2 * force.files else 1)
        plain = Force(force.kind, figures, files, mustered=figures)
        return plain._replace(loose=force.loose, square=force.square, hedgehog=force.hedgehog)

    def blow(self, own: Force, enemy: Force, figures: int, blow: MeleeRole, arc: Arc, charge: bool) -> Damage:
        """What some figures kill in a round. `arc` and `charge` are those of whichever attacked."""
        if blow is MeleeRole.STRIKE:
            return Damage()
        melee = Melee((own._replace(figures=figures, files=figures), enemy), 1, (Front(0, 1, arc),), 1)
        return Damage(mean := self.combat(melee)[1].share * enemy.figures / 3, mean / 2)

    def scare(self, own: Force, enemy: Force, arc: Arc, charge: bool) -> float:
        """The chance that an enemy runs from an attack before a blow is struck."""
        return 0.0

    def enemy_comes(self, view: State) -> bool:
        """Whether the enemy will move before this turn's shots and blows."""
        return False

    def joins(self, view: State, unit: Unit) -> bool:
        """Whether a unit that is near a melee this turn would be drawn in."""
        return False

    def files_allowed(self, force: Force) -> tuple[int, int]:
        """The fewest and the most on which it fights as its `typical` force does."""
        return 1, force.figures

    def next_charge(self, view: State, unit: Unit) -> float:
        """The inches that a unit could charge in its next move, where a charge is more than a move."""
        return 0.0

    def wing(self, view: State, unit: Unit) -> float:
        """The inches that a unit could fly in its next move."""
        referee = self.referee
        return referee.flying_reach(view, referee.refreshed(unit)) if view.setup.has_creatures else 0.0

    def _duel(self, attacker: Force, arc: Arc, charge: bool, defender: Force) -> tuple[float, float]:
        """The shares that the defender and a lone attacker lose."""
        won, (lost,) = self.melee((Assault(attacker, arc, charge),), defender)
        return won, lost

    def _kind(self, troop: Profile, conditions: BattleConditions) -> TroopFacts:
        return TroopFacts(troop, conditions)

    @abstractmethod
    def _combat(self, melee: Melee) -> tuple[ExpectedFate, ...]:
        """For each of its forces."""

    def _melee(self, assaults: tuple[Assault, ...], defender: Force) -> MeleeEstimate:
        count = len(assaults)
        fronts = tuple(
            Front(number, count, arc, charge, fresh, touching * force.kind.width)
            for number, (force, arc, charge, fresh, touching) in enumerate(assaults)
        )
        *attackers, defended = self.combat(Melee((*(one.force for one in assaults), defender), count, fronts))
        return MeleeEstimate(defended.share, tuple(fate.share for fate in attackers))

    def _shot(self, shooters: Force, target: Force, band: int, effort: Effort) -> Damage:
        """What a turn's shooting kills. `band` is from 1 to `BANDS`."""
        return Damage()

    def passing_shot(self, shooters: Force, target: Force, band: int) -> Damage:
        """What shooters kill of those who pass them or come at them, in a game that allows it."""
        return Damage()

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        """The share of a target that a turn's shooting destroys, with its effect on morale."""
        return 0.0


@cache
def _estimator_for(referee: Referee) -> Estimator:
    estimator: Estimator = resolve_name(GAMES[referee.name].estimator)(referee)
    return estimator


def estimator_of(state: State) -> Estimator:
    """The game's one estimator, whose cached odds serve every battle."""
    return _estimator_for(referee_of(state))
