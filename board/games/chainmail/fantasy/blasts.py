"""Patterns laid on the table that harm whoever is under them: who is, the odds, and what comes of it."""

import math
from collections import Counter, defaultdict
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.assault.pieces import SiegePiece
from board.engine.events import Delivery, Swept
from board.engine.play import Play
from board.engine.powers import Tint
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import creature_traits_of, drive_back, worth
from board.games.chainmail.fantasy.spells.in_force import sealed_off
from board.games.chainmail.mass.measure.artillery import figures_under
from board.games.chainmail.mass.resolve.artillery import under_fire
from board.games.chainmail.mass.resolve.losses import hit, present
from board.games.chainmail.queries import body_of, standing
from board.games.chainmail.siege.bombardment import (
    SiegeTarget,
    damage_lines,
    is_shielded,
    strike,
    struck_by_burst,
)
from board.table.castle.structure import Structure
from board.table.geometry import Outline, Point
from rules import words
from rules.chainmail import odds
from rules.fantasy.magic import BlastFate, Peril, endure
from rules.fantasy.tables import NUMBERS
from rules.fantasy.traits import CreatureTraits
from rules.forecast import Forecast, worst_hit
from rules.pools import Line, repeated
from rules.procedure import chances_of
from rules.siege.numbers import DAMAGE, SiegeDamage

CALLED = {"fire_ball": "fire ball", "lightning": "lightning", "dragon_fire": "breath", "rock": "rock"}


class Blast(NamedTuple):
    source: Unit
    outline: Outline
    mark: Point
    """What it is aimed at. The figure nearest this sets its level: the ground or the air."""
    peril: Peril
    delivery: Delivery
    tint: Tint = "fire"
    easier: int = 0
    """Added to saving rolls."""

    @property
    def magical(self) -> bool:
        return self.peril in ("fire_ball", "lightning")

    @property
    def origin(self) -> Point:
        """What a wall must stand between a figure and, to shield it."""
        return (
            self.mark
            if self.peril in ("fire_ball", "rock") or self.source.aloft
            else self.source.block.centre
        )

    @property
    def siege_damage(self) -> SiegeDamage:
        row = DAMAGE["giant_rock" if self.peril == "rock" else self.peril]
        return row if self.tint == "fire" or self.magical else replace(row, sets_wood_alight=False)


def struck_by_blast(state: State, blast: Blast) -> SiegeTarget | None:
    """The structure or the engine that it harms, as a burst would."""
    struck = struck_by_burst(state, blast.outline, blast.origin, blast.source.id)
    wooden = isinstance(struck, Structure) and (struck.burns or struck.has_abatis)
    burns = wooden or isinstance(struck, SiegePiece)
    return struck if blast.siege_damage.damage or (burns and blast.siege_damage.sets_wood_alight) else None


def caught(state: State, blast: Blast) -> dict[str, list[Point]]:
    """Where the figures of each unit that are under it stand."""
    levels = (
        (False, True)
        if blast.peril != "rock" and any(unit.aloft for unit in state.units.values())
        else (False,)
    )
    found = (figures_under(state, [blast.outline], blast.source.id, aloft) for aloft in levels)
    under = min(
        found, key=lambda places: min((math.dist(at, blast.mark) for at in places.values()), default=math.inf)
    )
    units: dict[str, list[Point]] = defaultdict(list)
    for (name, _), at in under.items():
        shielded = not state.units[name].aloft and is_shielded(state, blast.origin, at)
        if (
            standing(state.units[name])
            and not shielded
            and not (blast.magical and sealed_off(state, blast.source.block.centre, at))
        ):
            units[name].append(at)
    return units


@lru_cache(maxsize=256)
def _fates(nature: CreatureTraits, peril: Peril, easier: int) -> dict[BlastFate, float]:
    return chances_of(partial(endure, "", nature, peril, easier))


def chance_to_die(nature: CreatureTraits, peril: Peril, easier: int = 0) -> float:
    """Of one figure that is under a blast."""
    return _fates(nature, peril, easier).get(BlastFate.KILLED, 0.0)


def _deadliness(state: State, blast: Blast, unit: Unit) -> float:
    return chance_to_die(creature_traits_of(state, unit), blast.peril, blast.easier)


def swept_by(state: State, blast: Blast) -> Swept:
    under = caught(state, blast).items()
    struck = (at for name, points in under if _deadliness(state, blast, state.units[name]) for at in points)
    return Swept(blast.source.block.centre, (blast.outline,), (), tuple(struck), blast.tint, blast.delivery)


def gain_of(state: State, blast: Blast) -> float:
    """In points, with friends counting double."""
    under = ((state.units[name], len(points)) for name, points in caught(state, blast).items())
    return sum(
        worth(state, unit)
        * figures
        * _deadliness(state, blast, unit)
        * (-2 if unit.side is blast.source.side else 1)
        for unit, figures in under
    )


def blast_forecast(state: State, title: str, falls: list[tuple[Blast, float]]) -> Forecast | None:
    """Over each way that it may fall, with its chance. None if it can touch nobody."""
    unders = [(caught(state, blast), chance) for blast, chance in falls]
    blast, loss_odds, lines = falls[0][0], [], []
    for unit in (state.units[name] for name in dict.fromkeys(name for under, _ in unders for name in under)):
        body, deadly, losses = (
            body_of(state, unit),
            _deadliness(state, blast, unit),
            defaultdict[int, float](float),
        )
        for under, chance in unders:
            for lost, share in enumerate(repeated([1 - deadly, deadly], len(under.get(unit.id, ())))):
                losses[min(lost, body.figures)] += chance * float(share)
        name = f"your own {unit.name}" if unit.side is blast.source.side else unit.name
        if body.figures > 1:
            loss_odds.append(odds.loss_odds_of(body._replace(name=name), losses))
        elif body.nature.fantastic:
            touched = sum(chance for under, chance in unders if unit.id in under)
            fates = _fates(body.nature, blast.peril, blast.easier).items()
            lines += [
                Line(f"{name} is {fate.value}", words.percent(touched * share))
                for fate, share in fates
                if fate is not BlastFate.UNHARMED or share == 1
            ]
        else:
            lines.append(Line(f"{name} is killed", words.percent(losses[1])))
    hits = [(struck_by_blast(state, fall), chance) for fall, chance in falls]
    lines = [*damage_lines(state, hits, blast.siege_damage.damage), *lines]
    worst = worst_hit(loss_odds)
    shown = lines if len(lines) <= 7 else [*lines[:6], Line(f"and {len(lines) - 6} more")]
    return Forecast(title, tuple(shown), worst) if loss_odds or lines else None


def unleash(play: Play, blast: Blast, headline: str, outcome: str = "") -> None:
    """The dead stay on the table until the shooting is over."""
    state, source = play.state, blast.source
    under = caught(state, blast)
    total = words.figures(sum(map(len, under.values()))) if under else "nobody"
    told = f"{outcome}, and falls on {total}" if outcome else f"it falls on {total}"
    play.tell(source.side, headline, outcome=told, cues=[swept_by(state, blast)])
    for unit in present(play, under):
        nature, occasion = creature_traits_of(state, unit), f"{source.id}/{blast.peril}"
        fates = [
            play.run(endure(unit.id, nature, blast.peril, blast.easier, occasion)) for _ in under[unit.id]
        ]
        dead = [at for at, fate in zip(under[unit.id], fates, strict=True) if fate is BlastFate.KILLED]
        put = hit(under_fire(unit, Swept(blast.mark, (), struck=tuple(dead))), len(dead))
        counts = Counter(fates).items()
        fared = (
            fates[0].value if unit.figures == 1 else words.listed([f"{n} {fate.value}" for fate, n in counts])
        )
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {are} under the {}", CALLED[blast.peril]),
            put,
            outcome=fared,
        )
        if BlastFate.ROUTED in fates:
            fleeing = play[unit.id].set(counters.DAZED, state.clock.turn + 1)
            drive_back(play, fleeing, source.block.centre, NUMBERS.giant_flight, "flee")
        elif BlastFate.DRIVEN in fates:
            drive_back(play, play[unit.id], source.block.centre)
    if struck := struck_by_blast(state, blast):
        strike(play, source.side, struck, blast.siege_damage.damage, blast.siege_damage.sets_wood_alight)
