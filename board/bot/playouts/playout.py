"""What all the games' playouts share: setting them out, and how both sides are expected to move and shoot."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import ClassVar, NamedTuple

import numpy as np

from board.bot.lore.common import BANDS, KEPT, Assault, Effort, Force, Lore
from board.bot.options import Option
from board.bot.playouts.bearings import Bearings, Grounds, bearings
from board.bot.playouts.host import (
    ATTACKING,
    CHARGING,
    DEFENDING,
    FLANK,
    FRONT,
    NUMBERED,
    REAR,
    SIDES,
    Array,
    Host,
    across,
    floats,
)
from board.bot.sketch import ARC, Piece, Sketch
from board.engine.state import State

ALL = slice(None)
FADING = 0.82
"""What each side's move leaves of the trust in a playout."""
LATER = 0.55
"""What is left of an attack's attraction for each move that it would take to make."""
SHAKING = 1.6
"""What a volley is worth, against the figures that it kills."""
SQUARELY = 0.75
"""The share of the narrower front that a charge usually brings into contact."""
CROWDED = 0.25
"""How often a unit finds no room to join a melee."""
BOLD = 0.4
"""How often a unit with no attack to make marches on into its enemy's reach."""
RANGES = 2, 3, 4, 6
"""The bands at which volleys are tabled."""
BAND = np.array([0, 0, 0, 1, 2, 3, 3])
"""The entry in those for each band."""


class Draft(NamedTuple):
    """The position from which some options are played out."""

    own: Sequence[Piece]
    """The unit whose options they are comes first."""
    enemies: Sequence[Piece]
    plan: Mapping[str, Option]
    """The orders given so far. The other units move as the playout would have them."""


@lru_cache(maxsize=KEPT)
def _trades(lore: Lore, own: Force, enemy: Force) -> tuple[float, ...]:
    """The points destroyed in a melee begun on each side, and then those lost."""
    if not own.kind.fights:
        return (0.0,) * 6
    front, flank = (lore.melee((Assault(own, arc, charge=True),), enemy) for arc in SIDES[:REAR])
    dealt = [it.defender * lore.worth(enemy) for it in (front, flank, flank)]
    return *dealt, *(it.attackers[0] * lore.worth(own) for it in (front, flank, flank))


@lru_cache(maxsize=KEPT)
def _volleys(lore: Lore, own: Force, enemy: Force) -> tuple[float, ...]:
    """The figures killed, by effort and then range."""
    shoots = own.kind.range > 0
    return tuple(shoots and lore.kills(own, enemy, band, effort) for effort in Effort for band in RANGES)


@lru_cache(maxsize=256)
def _luck(samples: int, units: int, draw: int) -> Array:
    """From 0 to 1, evenly spread over each unit's samples. Every option meets the same luck."""
    ranks = np.tile((np.arange(samples, dtype=np.float32) + 0.5) / samples, (units, 1))
    return np.random.default_rng(draw).permuted(ranks, axis=1).T


class Playout(ABC):
    """Each option is played out with the same few samples of luck."""

    mutual: ClassVar[bool] = True
    """Whether those who are attacked strike back at once."""

    def __init__(self, sketch: Sketch, view: State, draft: Draft, options: Sequence[Option], samples: int):
        self.sketch, self.lore, self.view = sketch, sketch.lore, view
        self.samples, self._options, self._draws, self.weight = samples, len(options), 0, 1.0
        self.grounds = Grounds(sketch)
        self.own = Host(draft.own, draft.enemies, self.luck(len(draft.own)))
        self.enemy = Host(draft.enemies, draft.own, self.luck(len(draft.enemies)))
        hosts = self.own, self.enemy
        self.other = dict(zip(hosts, hosts[::-1], strict=True))
        self._prices = {it: self.grounds.prices(it.pieces) for it in hosts}
        self._trades = {it: it.against(partial(_trades, self.lore)) for it in hosts}
        self._volleys = {it: it.against(partial(_volleys, self.lore)) for it in hosts}
        self.waiting = np.array([it.id not in draft.plan for it in draft.own]) & (
            np.arange(len(draft.own)) > 0
        )
        self._seen = np.ones(self.own.touching.shape, dtype=bool)
        self._set_out(draft, options)

    def luck(self, units: int) -> Array:
        self._draws += 1
        return np.tile(_luck(self.samples, units, self._draws), (self._options, 1))

    def losses(self) -> tuple[Array, Array]:
        """For each option, the points that we should lose, and that the enemy should."""
        self.play()
        own, enemy = (it.lost.reshape(-1, self.samples).mean(axis=1) for it in (self.own, self.enemy))
        return own, enemy

    @abstractmethod
    def play(self) -> None: ...

    @abstractmethod
    def turning(self, host: Host, wheel: Array) -> Array:
        """The inches that each turn costs."""

    @abstractmethod
    def present(self, piece: Piece, enemy: Piece) -> tuple[int, int, bool]:
        """For a melee that is on the table: the figures that fight, their manner, and whether it is new."""

    def _set_out(self, draft: Draft, options: Sequence[Option]) -> None:
        sketch, own = self.sketch, self.own
        for host, enemy in self.other.items():
            for piece in host.pieces:
                for foe in (sketch.pieces[it] for it in sketch.foes.get(piece.id, ()) if it in enemy.column):
                    pair = ALL, host.column[piece.id], enemy.column[foe.id]
                    host.touching[pair], host.manner[pair], host.fresh[pair] = self.present(piece, foe)
                    host.arc[pair] = NUMBERED[sketch.link(piece, foe).arc]
        chosen = np.zeros(own.touching.shape, dtype=bool)
        arcs, manners = np.zeros_like(own.arc), np.zeros_like(own.arc)
        inches = np.zeros_like(own.touching)
        given = [(ALL, draft.plan[it.id]._replace(piece=it)) for it in draft.own[1:] if it.id in draft.plan]
        tried = [(slice(at * self.samples, (at + 1) * self.samples), it) for at, it in enumerate(options)]
        for rows, option in *given, *tried:
            piece, assault = option.piece, option.assault
            column, engaged = own.column[piece.id], piece.id in sketch.foes
            if engaged and (column or (assault and assault.force.files == draft.own[0].force.files)):
                continue
            if engaged:  # it steps out of the melee, or fights it on a new front
                own.touching[rows, 0], self.enemy.touching[rows, :, 0] = 0, 0
            own.put(rows, piece, option.effort)
            links = [
                sketch.link(piece, it) for it in draft.enemies if piece.troupe.range or piece.troupe.reach
            ]
            if piece.troupe.range:
                self._seen[rows, column] = [link.aim > 0 or sketch.tempo.enemy_comes for link in links]
            if option.target and assault and option.target.id in self.enemy.column:
                pair = rows, column, self.enemy.column[option.target.id]
                chosen[pair], arcs[pair] = True, NUMBERED[assault.arc]
                manners[pair] = CHARGING if assault.charge else ATTACKING if assault.fresh else DEFENDING
                inches[pair] = assault.touching * piece.force.kind.width
            elif piece.troupe.reach and (best := max(links, key=lambda it: it.standing)).aim:
                pair = rows, column, links.index(best)
                chosen[pair], arcs[pair], manners[pair] = True, NUMBERED[best.arc], ATTACKING
                inches[pair] = 2 * piece.half * best.band / BANDS
        self._engage(own, self._bearings(own), chosen, arcs, manners, inches)

    def _bearings(self, host: Host, units: Array | slice = ALL) -> Bearings:
        return bearings(host, self.other[host], units, self.grounds.squares)

    def _engage(
        self, host: Host, lie: Bearings, chosen: Array, arc: Array, manner: Array, inches: Array | float
    ) -> None:
        """`inches` is the length of each contact, or 0 where that has not been measured."""
        enemy, going = self.other[host], chosen.any(axis=2)
        face = 2 * np.where(arc == FLANK, enemy.deep[:, None], enemy.half[:, None])
        crowding = 1 + 0.7 * (enemy.busy[:, None] & (arc == FRONT))
        usual = np.minimum(2 * host.half[:, :, None], face) * SQUARELY / crowding
        inches = np.where(np.greater(inches, 0), inches, usual)
        host.touching = np.where(chosen, inches / host.base[:, None] + 0.4, host.touching)
        host.arc, host.manner = np.where(chosen, arc, host.arc), np.where(chosen, manner, host.manner)
        met = across(chosen)
        enemy.touching = np.where(met, across(inches) / enemy.base[:, None] + 0.4, enemy.touching)
        enemy.arc, enemy.manner = np.where(met, FRONT, enemy.arc), np.where(met, DEFENDING, enemy.manner)
        host.fresh, enemy.fresh = host.fresh | chosen, enemy.fresh | met
        way, near = (np.einsum("kij,kij->ki", it, chosen) for it in (lie.way, lie.near))
        host.at = np.where(going, near - way * host.deep, host.at)
        host.facing = np.where(going, way, host.facing)

    def part(self) -> None:
        """Ends the melees of those that have broken."""
        both = self.own.alive[:, :, None] & self.enemy.alive[:, None]
        self.own.touching, self.enemy.touching = self.own.touching * both, self.enemy.touching * across(both)

    def _shots(
        self, host: Host, lie: Bearings, units: Array | slice, inches: Array, effort: Array | int
    ) -> Array:
        """The figures that each unit would kill of each enemy, from so far off."""
        grounds, enemy = self.grounds, self.other[host]
        here, there = grounds.under(host)[:, units, None], grounds.under(enemy)[:, None]
        crest = grounds.hills[lie.ground].any(axis=0) & ~(grounds.hills[here] | grounds.hills[there])
        screened = grounds.opaque[lie.ground].any(axis=0) | crest | grounds.blind[here]
        share = (inches + 0.5) / np.maximum(host.range[units, None], 0.1)
        band = BAND[np.minimum(share * BANDS + 1, BANDS).astype(np.intp)]
        kills = host.look_up(self._volleys[host], effort * len(RANGES) + band, units)
        kills = kills * host.strength[:, units, None] * np.where(lie.clearance < 0, self.lore.overhead, 1)
        found: Array = kills * ((share <= 1) & ~screened & enemy.alive[:, None])
        return found

    def volleys(self, host: Host) -> Array:
        """The figures of each enemy that a side's shooting kills."""
        enemy, units = self.other[host], np.flatnonzero(host.range)
        if not len(units):
            return np.zeros_like(enemy.figures)
        lie, effort = self._bearings(host, units), host.effort[:, units, None]
        kills = self._shots(host, lie, units, lie.gap, effort) * (lie.wheel < math.radians(ARC))
        if host is self.own:
            kills, self._seen = kills * self._seen[:, units], np.ones_like(self._seen)
        free = ~host.busy[:, units, None] & ~enemy.busy[:, None]
        passing = (host.touching > 0) & host.fresh & (host.manner == DEFENDING) & self.mutual
        kills = np.minimum(kills * (free + 0.5 * (passing[:, units] & (effort == 0))), enemy.figures[:, None])
        worth = kills * enemy.price
        found: Array = np.einsum("kij,kij->kj", kills, worth >= worth.max(axis=2, keepdims=True))
        return found

    def advance(self, host: Host, movers: Array | bool = True) -> None:
        """Each free unit makes its best attack, if it has a good one, and otherwise goes toward one."""
        enemy, lie, count = self.other[host], self._bearings(host), len(host.pieces)
        free = host.alive & ~host.busy & movers
        stretch = (0.84 if host is self.own else 0.93) + 0.16 * self.luck(count)
        move, prices = (host.move * stretch)[:, :, None], self._prices[host]
        price = prices.ravel()[lie.ground + (np.arange(count) * prices.shape[1])[:, None]].mean(axis=0)
        turning, inches = self.turning(host, lie.wheel), lie.gap - host.reach[:, None] - self.lore.reach
        needed = turning + inches * price
        arc = self.reached(lie.arc, move - needed)

        charge = (lie.wheel < math.radians(ARC)) & (
            inches < (host.charge * stretch * ~host.blown)[:, :, None]
        )
        charge &= ~self.grounds.rough[lie.ground].any(axis=0) & (host.charge > 0)[:, None]
        barred = lie.clearance < 0.4 * host.half[:, :, None] - self.lore.reach
        able = ((needed + barred * 0.7 * move <= move) | (charge & ~barred)) & enemy.alive[:, None]
        busy, ours, theirs = enemy.busy[:, None], host.strength[:, :, None], enemy.strength[:, None]
        won, lost = (host.look_up(self._trades[host], arc + it) for it in (0, len(SIDES)))
        helping = (
            np.maximum(won, 0.35 * enemy.price * enemy.full * (won > 0)) * (0.5 + 0.5 * ours) - 0.3 * lost
        )
        gain = np.where(busy, helping * theirs, 1.1 * won * ours - lost * theirs)

        shot, effort, closer = self._aims(host, lie, move, turning, price)
        able &= ~busy | (self.luck(count) > CROWDED)[:, :, None]
        whim = 0.6 + 0.8 * self.luck(count * len(enemy.pieces)).reshape(gain.shape)
        gain, shot = gain * whim, shot * whim
        best = np.maximum(gain * able, shot * ~busy * enemy.price * SHAKING) * enemy.alive[:, None]
        acting = best.max(axis=2) > 0
        volley = self._volleys[host][:, :, 1] * enemy.price
        appeal = np.maximum(np.maximum(gain, 0.15 * won), volley) + 0.01
        later = whim * appeal * np.exp(needed / move * math.log(LATER)) * enemy.alive[:, None]
        chosen = np.where(acting[:, :, None], best, later).argmax(axis=2)[:, :, None] == np.arange(
            len(enemy.pieces)
        )
        attack = chosen & able & (gain >= best) & (acting & free)[:, :, None]

        wary = (self.luck(count) > BOLD)[:, :, None] & ~busy
        danger = np.maximum(enemy.move, enemy.charge) / price + self.lore.reach + 1
        keep = np.where((host.range > 0)[:, None], 0.7 * host.range[:, None], np.where(wary, danger, 1))
        stride = np.minimum((move - turning) / price * (1 - 0.5 * barred), lie.gap - keep)
        stride = np.maximum(np.where(acting[:, :, None], closer, stride), 0)
        effort = np.where(acting[:, :, None], effort, 1 + (stride * price + turning > move / 2))

        def picked(pairs: Array) -> Array:
            found: Array = np.einsum("kij,kij->ki", pairs, chosen)
            return found

        way, effort = picked(lie.way), picked(effort)
        moving = free & (effort > 0) & ~attack.any(axis=2)
        turned = np.where(
            picked(turning) > 1.2 * host.move, (way + host.facing) / (abs(way + host.facing) + 1e-6), way
        )
        host.at = np.where(moving, host.at + way * picked(stride), host.at)
        host.facing = np.where(moving, turned, host.facing)
        host.effort = np.where(free, effort, host.effort)
        self._engage(host, lie, attack, arc, ATTACKING + charge, 0)

    def reached(self, arc: Array, spare: Array) -> Array:
        """The side of an enemy that a unit gets to, with so much of its move to spare."""
        return arc

    def _aims(
        self, host: Host, lie: Bearings, move: Array, turning: Array, price: Array
    ) -> tuple[Array, Array, Array]:
        """For each enemy: the most that a volley this turn would kill, the effort, and the inches to go."""
        if not host.range.any():
            return floats(0), np.array(Effort.MORE), floats(0)
        aimed = lie.wheel < math.radians(ARC - 10)
        standing = self._shots(host, lie, ALL, lie.gap, Effort.NONE) * aimed
        closer = np.minimum((move / 2 - 0.5 * turning * ~aimed) / price, lie.gap - 0.45 * host.range[:, None])
        moving = self._shots(host, lie, ALL, np.maximum(lie.gap - np.maximum(closer, 0), 0), Effort.HALF)
        moving = moving * (aimed | (turning < move))
        stands = standing >= moving
        return np.maximum(standing, moving), (~stands).astype(np.intp), closer * ~stands
