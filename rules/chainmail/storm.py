"""A round of the fight for a wall at mass scale: up ladders, over a drawbridge, or along a rampart."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rules import words
from rules.chainmail.body import Body
from rules.chainmail.melee import Blow, Contact
from rules.chainmail.odds import blow_lines, loss_odds_of
from rules.fantasy import combat
from rules.fantasy.combat import CombatOptions
from rules.forecast import Forecast
from rules.pools import Hits, Line
from rules.procedure import Procedure, Roll, chances_of
from rules.siege.assault import ASSAULT
from rules.siege.ways import WayUp


class Storm(NamedTuple):
    attacker: Body
    defender: Body
    way: WayUp
    abreast: int
    """The attacking figures that can strike: one for each ladder, or as many as the way is wide."""
    terms: CombatOptions = CombatOptions()

    @property
    def defence(self) -> list[Blow]:
        figures = self.abreast * self.way.defenders_each
        return _blows(self.defender, self.attacker, figures, self.terms, attacking=False)

    def attack(self, figures: int) -> list[Blow]:
        return _blows(self.attacker, self.defender, figures, self.terms, attacking=True)


class StormResult(NamedTuple):
    attacker_hits: int
    """Those that the attacker takes from blows."""
    thrown_down: int
    """The figures that he loses besides, with ladders that are pushed off."""
    defender_hits: int
    won: bool


def _blows(striker: Body, target: Body, figures: int, terms: CombatOptions, attacking: bool) -> list[Blow]:
    contact = Contact(striker, target, min(figures, striker.figures), attacking=attacking, at_a_wall=True)
    return combat.blows([contact], terms) if contact.figures > 0 else []


def _hits(blows: Sequence[Blow]) -> Procedure[int]:
    hits = 0
    for blow in blows:
        hits += blow.hits((yield blow.roll) if blow.roll else 0)
    return hits


def storm_round(storm: Storm) -> Procedure[StormResult]:
    """Against climbers the defenders strike first, and each kill empties a ladder."""
    attacker, defender, strikers = storm.attacker, storm.defender, storm.abreast
    taken = yield from _hits(storm.defence)
    killed, thrown_down = attacker.dead_of(taken), 0
    if storm.way is WayUp.LADDERS and 0 < killed < attacker.figures:
        pool = Hits(
            dice=killed, label="Ladders to push off", score=ASSAULT.topple_on, score_label="One more falls"
        )
        thrown_down = min(attacker.figures - killed, (yield Roll(defender.id, "push off", (pool,))))
    if storm.way.from_below:
        strikers = min(strikers - killed, attacker.figures - killed - thrown_down)
    dealt = yield from _hits(storm.attack(strikers))
    survives = killed + thrown_down < attacker.figures
    won = storm.way is not WayUp.RAMPART and survives and defender.dead_of(dealt) >= max(1, killed)
    return StormResult(taken, thrown_down, dealt, won)


def storm_forecast(storm: Storm) -> Forecast:
    attacker, defender = storm.attacker, storm.defender
    own_losses, enemy_losses, won = defaultdict[int, float](float), defaultdict[int, float](float), 0.0
    for result, chance in chances_of(partial(storm_round, storm)).items():
        own_losses[attacker.dead_of(result.attacker_hits) + result.thrown_down] += chance
        enemy_losses[defender.dead_of(result.defender_hits)] += chance
        won += chance * result.won
    lines, brief = blow_lines([*storm.defence, *storm.attack(storm.abreast)])
    notes = []
    if storm.way is WayUp.LADDERS:
        notes = [Line(f"{words.count(storm.abreast, 'ladder')}. Each kill from above empties one")]
    elif storm.way.from_below:
        notes = [Line("Each kill from above stops one blow")]
    results = [(attacker.subject.does("win the wall"), won), (defender.subject.does("hold it"), 1 - won)]
    return Forecast(
        f"{attacker.name} against {defender.name}",
        (*notes, *lines),
        (loss_odds_of(defender, enemy_losses), loss_odds_of(attacker, own_losses)),
        () if storm.way is WayUp.RAMPART else tuple(sorted(results, key=lambda result: -result[1])),
        (*notes, *brief),
    )
