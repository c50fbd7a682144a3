"""Mines and countermines, which the referee keeps secret until they are sprung."""

import math
from collections.abc import Iterable, Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from board.engine.games import referee_of
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import Aura, PlannedUse, Power, PowerButton, Suggestion
from board.engine.siege.damage import destroy
from board.engine.siege.walls import castle_of
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.queries import troops_of
from board.games.chainmail.scale import scale_of
from board.table.castle.structure import Structure
from board.table.geometry import Point, Pose
from board.table.sides import Side
from rules import dice, words
from rules.siege.numbers import NUMBERS

DIGGING = "are sapping"


def sappers_of(state: State, party: str) -> list[Unit]:
    return [unit for unit in state.units.values() if unit.get(counters.SAPPER) == party]


def _parties(state: State) -> list[str]:
    return sorted({party for unit in state.units.values() if (party := unit.get(counters.SAPPER))})


def mines_of(state: State) -> dict[str, str]:
    """By party, the structure at which it digs. Only the attacker's view has them."""
    written = state.get(counters.MINES.of(state.setup.siege.holder.other))
    return dict(zip(written[::2], written[1::2], strict=True))


def _set_mines(play: Play, mines: dict[str, str]) -> None:
    words_kept = tuple(word for pair in mines.items() for word in pair)
    play.set(counters.MINES.of(play.state.setup.siege.holder.other), words_kept)


def countermines_of(state: State) -> tuple[str, ...]:
    return state.get(counters.COUNTERMINES.of(state.setup.siege.holder))


def party_round(state: State, unit: Unit) -> list[Unit]:
    """The party that a unit is in; or the one that it would make, at 1:1 with the nearest of its band."""
    if party := unit.get(counters.SAPPER):
        return sappers_of(state, party)
    free = [man for man in scale_of(state).band(state, unit) if not man.has(counters.SAPPER)]
    men = sorted(free, key=lambda man: math.dist(man.block.centre, unit.block.centre))[: NUMBERS.work_party]
    troops = troops_of(state, unit)
    fit = troops.man_sized and not (troops.creature_traits.fantastic or unit.hidden)
    return men if fit and sum(man.figures for man in men) == NUMBERS.work_party else []


def _structure_at(state: State, point: Point | None) -> Structure:
    structure = castle_of(state).structure_at(point) if point else None
    if not (structure and structure.level):
        raise Refusal("Point at a wall or a tower.")
    return structure


def _inches_from(party: Sequence[Unit], shape: BaseGeometry) -> float:
    return min(shape.distance(shapely.Polygon(unit.block.frame.outline)) for unit in party)


class Sap(Power):
    """Makes a party sappers, who dig a mine or only seem to."""

    def __init__(self, digs: bool) -> None:
        self.digs, self.key = digs, "mine" if digs else "decoy"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        party = party_round(state, unit)
        if unit.side is state.setup.siege.holder or not party:
            return None
        why_not, others = "", mines_of(state).keys() - {unit.get(counters.SAPPER)}
        if _inches_from(party, castle_of(state).masonry) < NUMBERS.mine_head_least - 1e-6:
            why_not = f"Sappers begin at least {words.inches(NUMBERS.mine_head_least)} from the walls."
        elif self.digs and len(others) >= state.setup.siege.mines:
            why_not = f"You may dig only {words.count(state.setup.siege.mines, 'mine')}."
        if self.digs:
            tip = f"It is sprung in turn {state.setup.siege.mine_turn}, unless a countermine is near."
            return PowerButton(
                self.key,
                "Dig a mine",
                tip,
                ("Click the wall or tower to mine.",),
                why_not=why_not,
                secret=True,
            )
        if unit.has(counters.SAPPER):
            return PowerButton(self.key, "Stand down", "They fight as usual, and dig nothing.", secret=True)
        tip = "They look like sappers to the enemy, but dig nothing."
        return PowerButton(self.key, "Be a decoy", tip, why_not=why_not, secret=True)

    def reach(self, state: State, unit: Unit) -> float:
        return NUMBERS.mine_length_most if self.digs else 0.0

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        party, target = party_round(state, unit), _structure_at(state, use.at) if self.digs else None
        if target and _inches_from(party, target.area) > NUMBERS.mine_length_most + 1e-6:
            raise Refusal(f"A mine goes no further than {words.inches(NUMBERS.mine_length_most)}.")
        name = unit.get(counters.SAPPER) or min(man.id for man in party)
        sapping = self.digs or not unit.has(counters.SAPPER)

        def sap(play: Play) -> None:
            play.put(*(man.set(counters.SAPPER, name if sapping else None) for man in party))
            others = {party: aim for party, aim in mines_of(state).items() if party != name}
            _set_mines(play, others | {name: target.id} if target else others)
            deed = f"dig toward {target.name}" if target else "act as a decoy" if sapping else "stand down"
            play.tell(unit.side, f"The sappers of {unit.group or unit.name} {deed}", secret=True)

        return PlannedUse(
            sap, f"Mine {target.name}" if target else "", (target.outline,) if target else (), tint="fire"
        )

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """A bot spreads its mines, and picks among the nearer walls so as not to be foreseen."""
        party = party_round(state, unit)
        if unit.has(counters.SAPPER) or len(scale_of(state).band(state, unit)) > NUMBERS.work_party:
            return
        dug = [state.structure(name).centre for name in mines_of(state).values()]
        walls = [
            structure
            for structure in _walls_before(state, party)
            if all(math.dist(structure.centre, other) > 2 * NUMBERS.countermine_reach for other in dug)
        ]
        if self.digs and walls:
            yield Suggestion(
                Use(unit.id, self.key, _by_lot(state, unit, walls).centre), "Set sappers to work", 2.0
            )
        elif not self.digs:
            yield Suggestion(Use(unit.id, self.key), "Set sappers to work", 1.0)


def _walls_before(state: State, sappers: Sequence[Unit]) -> list[Structure]:
    """The sections in reach of any of them. Those round a corner are left out, if there are others."""
    walls = [each for each in castle_of(state).structures.values() if each.is_wall and each.level and sappers]
    near = [wall for wall in walls if _inches_from(sappers, wall.area) <= NUMBERS.mine_length_most]

    def faces_them(wall: Structure) -> bool:
        places = (Pose(*wall.centre, wall.heading).local(man.block.centre) for man in sappers)
        return any(ahead > abs(right) / 2 for right, ahead in places)

    return list(filter(faces_them, near)) or near


def _by_lot(state: State, unit: Unit, structures: Sequence[Structure]) -> Structure:
    (face,) = dice.throw([len(structures)], 0, state.get(counters.SAPPERS_LOT.of(unit.side)), unit.id)
    return structures[face - 1]


class Countermine(Power):
    key = "countermine"

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if unit.side is not state.setup.siege.holder:
            return None
        label = f"Countermine ({len(countermines_of(state))} of {state.setup.siege.countermines})"
        tip = f"It defeats mines within {words.inches(NUMBERS.countermine_reach)}."
        return PowerButton(self.key, label, tip, ("Click the wall or tower to dig under.",), secret=True)

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        target = _structure_at(state, use.at)
        kept = (*(name for name in countermines_of(state) if name != target.id), target.id)

        def dig(play: Play) -> None:
            play.set(counters.COUNTERMINES.of(unit.side), kept[-state.setup.siege.countermines :])
            play.tell(unit.side, f"A countermine is dug under {target.name}", secret=True)

        guarded = (each.outline for each in castle_of(state).structures.values() if _guards(target, each))
        return PlannedUse(dig, f"Countermine under {target.name}", tuple(guarded), tint="frost")

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        dug = [state.structure(name) for name in countermines_of(state)]
        sappers = [enemy for enemy in state.enemies(unit) if enemy.has(counters.SAPPER)]
        walls = [
            structure
            for structure in _walls_before(state, sappers)
            if not any(_guards(other, structure) for other in dug)
        ]
        if walls and len(dug) < state.setup.siege.countermines:
            yield Suggestion(
                Use(unit.id, self.key, _by_lot(state, unit, walls).centre), "Dig a countermine", 1.0
            )


def _guards(countermined: Structure, mined: Structure) -> bool:
    return math.dist(countermined.centre, mined.centre) <= NUMBERS.countermine_reach + 1e-6


def mines_shown(state: State) -> Iterator[Aura]:
    """Those that are in this view."""
    if state.survey.castle and state.setup.siege.mines:
        for name in mines_of(state).values():
            yield Aura(state.structure(name).outline, "fire", "Mine", "ripples")
        for name in countermines_of(state):
            yield Aura(state.structure(name).outline, "frost", "Countermine", "ripples")


def keep_digging(play: Play) -> None:
    """Sappers stay where they are. Those whom an enemy has reached must fight, and their mine is lost."""
    state = play.state
    for party in _parties(state):
        men = sappers_of(play.state, party)
        if any(state.foes(man) or man.routed for man in men):
            _free(play, party)
            play.tell(men[0].side, f"The sappers of {men[0].group or men[0].name} are driven from their work")
        else:
            play.put(*(man.set(counters.HALTED, DIGGING) for man in men))


def _free(play: Play, party: str) -> None:
    play.put(*(man.without(counters.SAPPER) for man in sappers_of(play.state, party)))
    _set_mines(play, {other: aim for other, aim in mines_of(play.state).items() if other != party})


def spring_mines(play: Play) -> None:
    """Before the artillery fires in the scenario's turn, every mine fails or brings its target down."""
    terms = play.state.setup.siege
    if not (terms.mines and play.state.survey.castle):
        return
    keep_digging(play)
    if play.state.clock.turn != terms.mine_turn:
        return
    countermined = [play.state.structure(name) for name in countermines_of(play.state)]
    for party, name in mines_of(play.state).items():
        target, men = play.state.structure(name), sappers_of(play.state, party)
        if any(_guards(other, target) for other in countermined):
            for man in men:
                headline = play.state.say(man, "{name} {meet} a countermine under {}", target.name)
                referee_of(play.state).kill(play, play[man.id], man.figures, headline)
        elif men and not target.fallen:
            destroy(play, terms.holder.other, name, "is undermined, and falls")
    for party in _parties(play.state):
        _free(play, party)
    _set_mines(play, {})
    for side in Side:
        play.set(counters.SAPPERS_LOT.of(side), 0)
    play.set(counters.COUNTERMINES.of(terms.holder), ())
    scale_of(play.state).judge(play)
