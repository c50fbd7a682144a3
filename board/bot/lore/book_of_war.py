"""Book of War, in either edition: the sides strike in turn, and the first to fail its morale is beaten."""

import math

from board.bot.lore.common import BANDS, Assault, Effort, Force, Kind, Lore, Melee, fronts
from board.engine.book_of_war.situation import SIGHT, as_troops, weather_of
from board.engine.state import State
from board.table.block import Arc
from board.table.terrain import Ground
from rules.book_of_war.numbers import GOING, NUMBERS
from rules.profiles import Profile

WAND = (8, 1.8), (12, 1.3), (24, 0.7)
"""Out to so many inches, the figures that a wizard's two bolts usually kill."""
NARROW, DEEP = 2.0, 6.0
"""The inches across and from front to back beyond which no column is formed."""
ROUNDS = 3
FADING = 0.85
"""The chance that a melee is left to itself for another round."""
SETTLED = 0.12
"""A melee is followed no further once it is so unlikely to be going on."""


class _Body:
    """A unit in the course of a melee, at its mean strength."""

    def __init__(self, force: Force) -> None:
        self.force, self.kind = force, force.kind
        self.left, self.standing = float(force.figures), 1.0

    @property
    def figures(self) -> int:
        return max(1, round(self.left))

    def suffer(self, toll: tuple[float, float], chance: float) -> None:
        """Those that stand are those that lost least, so only most of the mean loss is carried on."""
        lost, broken = toll
        self.standing *= 1 - chance * (lost >= self.left if self.force.routed else broken)
        self.left = max(0.5, self.left - chance * lost * (1 if self.force.routed else 1 - broken / 2))

    @property
    def share_lost(self) -> float:
        return 1 - self.standing * self.left / self.force.figures


class BookOfWarLore(Lore):
    sight = SIGHT
    shelter = frozenset(Ground(kind) for kind, going in GOING.items() if not going.open)
    blind = frozenset(Ground(kind) for kind, going in GOING.items() if not going.shooting)
    overhead = 0.55
    routers = 0.25
    withdraws = True

    def can_shoot(self, view: State) -> bool:
        return not weather_of(view).stops_shooting

    def frontages(self, force: Force) -> list[int]:
        """A narrow front shows the enemy few figures, and leaves many to lap round him."""
        if force.kind.range or force.kind.reach:
            return []
        narrow = max(math.ceil(NARROW / force.kind.width), math.ceil(force.figures * force.kind.depth / DEEP))
        return [force.files, max(narrow, force.files - NUMBERS.files_per_turn)] * (narrow < force.files)

    def widest(self, force: Force, inches: float) -> int:
        return min(force.figures, force.files + min(NUMBERS.files_per_turn, int(inches / NUMBERS.file_price)))

    def _kind(self, troop: Profile) -> Kind:
        troops = as_troops(troop)
        inches = WAND[-1][0] if troops.has("wand") else troops.range if troops.rate else 0.0
        kind = Kind(troop, inches, fights=troops.attacks > 0)
        kind.reach = troops.reach
        return kind

    def _toll(self, shooters: Force, target: Force, band: int, effort: Effort) -> tuple[float, float]:
        troops = as_troops(shooters.kind.troop)
        if effort is Effort.MORE:
            return 0.0, 0.0
        if troops.has("wand"):
            inches = shooters.kind.range * band / BANDS
            return min(target.figures, next(kills for most, kills in WAND if inches <= most)), 0.0
        firers = min(shooters.figures, shooters.files * (troops.edition.shooting_ranks or shooters.figures))
        inches = shooters.kind.range / (1 if band > BANDS / 2 else 2)
        firers = (firers + 1) // 2 if effort else firers
        return self.tolls(shooters.kind, firers, target.kind, target.figures, inches)[0]

    def kills(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        return self._toll(shooters, target, band, effort)[0]

    def _volley(self, shooters: Force, target: Force, band: int, effort: Effort) -> float:
        body = _Body(target)
        if shooters.kind.reach:  # the band is then the share of its files that reach
            body.suffer(self._blow(_Body(shooters), body, shooters.files * band / BANDS, False, False), 1.0)
        elif (toll := self._toll(shooters, target, band, effort))[0] >= target.figures - 0.5:
            return max(toll[1], toll[0] / target.figures)
        else:
            body.suffer(toll, 1.0)
        return body.share_lost

    def _blow(
        self, striker: _Body, target: _Body, fighting: float, rough: bool, rear: bool
    ) -> tuple[float, float]:
        fighting = min(fighting, striker.left) / (2 if rough and as_troops(striker.kind.troop).mounted else 1)
        arc = Arc.REAR if rear or target.force.routed else Arc.FRONT
        return self.tolls(striker.kind, max(1, round(fighting)), target.kind, target.figures, None, arc)[0]

    def _melee(self, assaults: tuple[Assault, ...], defender: Force) -> Melee:
        held, bodies = _Body(defender), [_Body(it.force) for it in assaults]
        inches, rough = fronts(assaults, defender), defender.sheltered
        if as_troops(defender.kind.troop).pikes and not (rough or defender.routed):
            first = next((at for at, it in enumerate(assaults) if it.arc is Arc.FRONT), None)
            if first is not None and assaults[first].fresh:
                self._strike(held, bodies[first], inches[first])
        for turn in range(ROUNDS):
            for assault, body, front in zip(assaults, bodies, inches, strict=True):
                fighting = self._fighting(body, front, held, turn + (not assault.fresh))
                if not body.force.routed:
                    blow = self._blow(body, held, fighting, rough, assault.arc is Arc.REAR)
                    held.suffer(blow, body.standing * FADING**turn)
            if defender.routed:
                break
            for at, (body, front) in enumerate(zip(bodies, inches, strict=True)):
                fighting = self._fighting(held, front, body, (turn + 1) * (not at))
                blow = self._blow(held, body, min(fighting, held.left * front / sum(inches)), rough, False)
                body.suffer(blow, held.standing * FADING**turn)
            if held.standing * max(body.standing for body in bodies) < SETTLED:
                break
        return Melee(held.share_lost, tuple(body.share_lost for body in bodies))

    def _fighting(self, body: _Body, front: float, enemy: _Body, laps: int) -> float:
        """The figures in contact once a unit has had so many turns in which to lap round."""
        if as_troops(enemy.kind.troop).solo:
            return 1
        touching = min(body.force.files, math.ceil(front / body.kind.width))
        room = (
            2 * enemy.force.face(Arc.LEFT) + 1.5 * enemy.force.face(Arc.FRONT)
        ) / body.kind.width - touching
        return touching + max(0.0, min(body.left - body.force.files, room, laps * NUMBERS.lappers_per_turn))

    def _strike(self, pikes: _Body, charger: _Body, front: float) -> None:
        """The odds card takes pikes to be in one rank, so a second is counted as more files."""
        files = math.ceil(front / pikes.kind.width) * (2 if pikes.left >= 1.5 * pikes.force.files else 1)
        charger.suffer(
            self.tolls(charger.kind, charger.figures, pikes.kind, files, None, Arc.FRONT, True)[1], 1
        )
