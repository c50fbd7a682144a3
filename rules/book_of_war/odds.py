"""The exact odds of an attack, summed from the same procedures that are rolled in play."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from rules.book_of_war import morale
from rules.book_of_war.attack import Blow, Body, Contact, land, melee, pike_strike
from rules.book_of_war.numbers import FAIR
from rules.forecast import Forecast, Toll, toll_of
from rules.pools import Line
from rules.procedure import Procedure, chances_of

NEGLIGIBLE = 1e-17
"""A chance too small to change a sum of floats."""


def _land_and_test(blow: Blow) -> Procedure[tuple[int, bool]]:
    target = blow.target
    lost = (yield from land(blow)).lost
    left, shock = target.figures - lost, target.lost + lost
    if not left or not shock or target.routed:
        return lost, not left
    return lost, not (
        yield from morale.steady(target.id, target.troops, "morale", morale.figures_term(left, shock))
    )


def _toll(blow: Blow) -> Toll:
    fate = "wiped out" if blow.target.routed else "routed or dead"
    return toll_of(blow.target.name, chances_of(lambda: _land_and_test(blow)).items(), fate)


def forecast(title: str, blows: Sequence[Blow]) -> Forecast:
    """The exact odds of an attack, with the morale test that follows if nothing else hits this turn."""
    lines = []
    for blow in blows:
        lines += blow.roll.lines()
        if blow.target.troops.health > 1:
            marked = f" ({blow.target.hits} marked)" if blow.target.hits else ""
            lines.append(Line(f"Hits to remove a figure{marked}", f"{blow.target.troops.health}"))
    return Forecast(title, tuple(lines), tuple(map(_toll, blows)))


def forecast_in_line(attacker: Body, target: Body, rear: bool, strike: bool) -> Forecast:
    """A melee attack on open ground with every figure fighting, perhaps after the target's pike strike."""

    def blow(figures: int) -> Blow:
        return melee(attacker, [Contact(target, rear)] * figures, True, FAIR)[0]

    plain = forecast(f"{attacker.name} fight {target.name}", [blow(attacker.figures)])
    if not strike:
        return plain
    pikes = pike_strike(target, attacker, target.figures, ranks=1)

    outcomes: dict[tuple[int, bool], float] = defaultdict(float)
    for (lost, broke), share in chances_of(lambda: _land_and_test(pikes)).items():
        if broke:
            outcomes[0, False] += share
        elif share > NEGLIGIBLE:
            for outcome, chance in chances_of(partial(_land_and_test, blow(attacker.figures - lost))).items():
                outcomes[outcome] += share * chance
    toll = toll_of(target.name, outcomes.items(), plain.tolls[0].fate)
    lines = Line("The pikes strike first"), *pikes.roll.lines(), Line("Then, if none fall"), *plain.lines
    return Forecast(plain.title, lines, (toll, _toll(pikes)))
