"""Who fights whom. Men in reach are paired off, and those left over gang up with no reply."""

import collections

from msgspec.structs import replace

from board.engine.assault.crews import ridden_by
from board.engine.counters import Counter, Value
from board.engine.events import SetEngagements
from board.engine.formation import Loose
from board.engine.play import Play
from board.engine.state import Engagement, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.queries import apart, can_reach, in_reach, is_monstrous, off_the_nose
from rules.man.tables import NUMBERS
from rules.pools import Total
from rules.procedure import Roll

ROLES = counters.DUEL, counters.UNANSWERED, counters.AFFRAY


def with_role(fight: Engagement, role: Counter[Value], value: Value) -> Engagement:
    """A melee has one of the `ROLES` at a time."""
    return fight.without(*ROLES).set(role, value)


def ends_of(fight: Engagement) -> tuple[str, str]:
    return fight.attacker, fight.defender


def quarry_of(state: State, unit: Unit) -> Unit | None:
    """The enemy in reach whom a man is squaring up to."""
    enemies = in_reach(state, unit)
    return min(
        enemies,
        key=lambda enemy: apart(unit, enemy) + abs(off_the_nose(unit, enemy)) / Loose.DEGREES_TO_THE_INCH,
        default=None,
    )


def part(play: Play) -> None:
    """Ends the engagements of men who can no longer reach each other."""
    fights = play.state.engagements
    kept = tuple(
        fight for fight in fights if can_reach(play.state, play[fight.attacker], play[fight.defender])
    )
    if kept != fights:
        play.change(SetEngagements(kept))


def engage(play: Play, name: str, charged: bool = False) -> None:
    """A man who has just moved attacks his quarry, and draws in any other enemy in reach who was free."""
    state, unit = play.state, play[name]
    others = tuple(engagement for engagement in state.engagements if name not in ends_of(engagement))
    busy, quarry = {end for other in others for end in ends_of(other)}, quarry_of(state, unit)
    begun = []
    for enemy in in_reach(state, unit):
        fight = Engagement(name, enemy.id).set(counters.CHARGED, charged)
        if enemy is quarry or enemy.id not in busy:
            begun.append(fight.set(counters.CHOSEN, enemy is quarry))
    if (*others, *begun) != state.engagements:
        play.change(SetEngagements((*others, *begun)))


def fresh_melee(play: Play, one: Unit, other: Unit) -> Engagement:
    """Of two who are in reach, the attacker is he who climbs, moved, charged, or wins a roll-off."""
    scores = [unit.get(counters.MOVED) + unit.get(counters.CHARGING) for unit in (one, other)]
    scores = [
        score + 3 * bool(ridden_by(play.state, unit))
        for score, unit in zip(scores, (one, other), strict=True)
    ]
    rolled = scores[0] == scores[1]
    while scores[0] == scores[1]:
        rolls = (
            Roll(man.id, "roll-off", (Total(dice=1, label=f"{man.name} rolls"),)) for man in (one, other)
        )
        scores = [play.throw(roll) for roll in rolls]
    attacker, defender = (one, other) if scores[0] > scores[1] else (other, one)
    if rolled:
        play.tell(attacker.side, f"{one.name} and {other.name} roll off", outcome=f"{attacker.name} attacks")
    return Engagement(attacker.id, defender.id).set(counters.CHARGED, attacker.get(counters.CHARGING))


class _Pairing:
    """The roles given out so far."""

    def __init__(self, play: Play) -> None:
        self.play = play
        self.known = {frozenset(ends_of(engagement)): engagement for engagement in play.state.engagements}
        self.duels: list[Engagement] = []
        self.strikers = collections.Counter[str]()
        """On each man who is in a duel."""
        self.helping: dict[str, Engagement] = {}

    def between(self, one: Unit, other: Unit) -> Engagement | None:
        return self.known.get(frozenset((one.id, other.id)))

    def free(self, unit: Unit) -> bool:
        return unit.id not in self.strikers and unit.id not in self.helping

    def duel(self, one: Unit, other: Unit) -> None:
        for man in one, other:
            if left := self.helping.pop(man.id, None):
                self.strikers[other_end(left, man.id)] -= 1
        self.duels.append(
            with_role(self.between(one, other) or fresh_melee(self.play, one, other), counters.DUEL, True)
        )
        self.strikers.update((one.id, other.id))

    def gang_up(self, helper: Unit, lone: Unit) -> None:
        if self.free(helper) and 0 < self.strikers[lone.id] < NUMBERS.most_strikers:
            fight = self.between(helper, lone) or Engagement(helper.id, lone.id)
            self.helping[helper.id] = with_role(fight, counters.UNANSWERED, helper.id)
            self.strikers[lone.id] += 1


def _affrays(roles: _Pairing, pairs: list[tuple[Unit, Unit]]) -> list[Engagement]:
    """A man is in one if a monster went for him, or he is squaring up to one, or he has no man to fight."""
    state = roles.play.state

    def drawn(man: Unit, fight: Engagement | None) -> bool:
        quarry = quarry_of(state, man)
        chosen = bool(fight and fight.get(counters.CHOSEN))
        return is_monstrous(state, man) or chosen or bool(quarry and is_monstrous(state, quarry))

    monstrous = [pair for pair in pairs if any(is_monstrous(state, unit) for unit in pair)]
    joined = {unit.id for pair in monstrous for unit in pair if drawn(unit, roles.between(*pair))}
    duelling = {unit.id for pair in pairs if not any(man.id in joined for man in pair) for unit in pair}
    found = []
    for one, other in (pair for pair in monstrous if not any(unit.id in duelling for unit in pair)):
        mover, met = sorted((one, other), key=lambda unit: not unit.get(counters.MOVED))
        found.append(
            with_role(roles.between(one, other) or Engagement(mover.id, met.id), counters.AFFRAY, True)
        )
    return found


def pair_off(play: Play) -> None:
    """Old opponents keep each other, then men get whom they went for, and then the nearest.

    A man who is ganging up turns aside only for an enemy who would otherwise have nobody to fight.
    """
    part(play)
    state, roles = play.state, _Pairing(play)
    pairs = [
        (unit, enemy)
        for unit in state.army(state.clock.first)
        if not unit.hidden
        for enemy in in_reach(state, unit)
    ]
    affrays = _affrays(roles, pairs) if state.setup.has_creatures else []
    busy = {name for affray in affrays for name in ends_of(affray)}
    pairs = [pair for pair in pairs if not any(unit.id in busy or is_monstrous(state, unit) for unit in pair)]

    def claim(pair: tuple[Unit, Unit]) -> tuple[bool, bool, bool, float]:
        fight = roles.between(*pair)
        duel, chosen = (bool(fight and fight.get(kind)) for kind in (counters.DUEL, counters.CHOSEN))
        return not duel, not chosen, not fight, apart(*pair)

    pairs.sort(key=claim)
    for one, other in pairs:
        fight = roles.between(one, other)
        if roles.free(one) and roles.free(other):
            roles.duel(one, other)
        elif fight and fight.get(counters.CHOSEN) and not fight.rounds:
            roles.gang_up(state.units[fight.attacker], state.units[fight.defender])
    for one, other in pairs:
        roles.gang_up(one, other)
        roles.gang_up(other, one)
    for one, other in pairs:
        if any(roles.free(idle) and busy.id in roles.helping for idle, busy in ((one, other), (other, one))):
            roles.duel(one, other)
    if (fights := (*affrays, *roles.duels, *roles.helping.values())) != state.engagements:
        play.change(SetEngagements(fights))


def helpers_on(state: State, name: str) -> list[Engagement]:
    found = (engagement for engagement in state.engagements if name in ends_of(engagement))
    return [engagement for engagement in found if engagement.get(counters.UNANSWERED) not in (None, name)]


def duels_waiting(state: State) -> list[Engagement]:
    return [
        engagement
        for engagement in state.engagements
        if engagement.get(counters.DUEL) and engagement.fought != state.clock.turn
    ]


def other_end(fight: Engagement, name: str) -> str:
    return fight.attacker if fight.defender == name else fight.defender


def duel_of(state: State, name: str) -> Engagement | None:
    """The duel, not yet fought this turn, that a man is in or is helping with."""
    own = (engagement for engagement in state.engagements if engagement.get(counters.UNANSWERED) == name)
    name = next((other_end(engagement, name) for engagement in own), name)
    return next((engagement for engagement in duels_waiting(state) if name in ends_of(engagement)), None)


def as_paired(state: State) -> State:
    """The table as the melee phase would pair it off, for a preview. Any roll-offs use dice of their own."""
    play = Play(replace(state, seed=0, real_dice=False))
    pair_off(play)
    return replace(play.state, seed=None)
