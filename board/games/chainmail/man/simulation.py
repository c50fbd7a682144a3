"""Chainmail at 1:1 in the bots' simulator: the order of a turn, and how men lose heart."""

import math
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from board.bot.model.estimator import Force
from board.bot.simulator.boxes import FRONT, looking_at, shifted
from board.bot.simulator.casualties import kill, land, remove, shoot
from board.bot.simulator.compiled import compiled, kernel
from board.bot.simulator.dice import befalls, note_fortune, random
from board.bot.simulator.fear import take_fright
from board.bot.simulator.ground import to_edge
from board.bot.simulator.melees import release
from board.bot.simulator.odds import way_of
from board.bot.simulator.records import (
    NOBODY,
    Board,
    BotPiece,
    MeleeContact,
    RolloutBatch,
    RolloutClock,
    Table,
    box_of,
    put,
    table_of,
)
from board.bot.simulator.simulation import SIDES, SetUpEffort
from board.bot.simulator.turns import end_turn, refresh, see_who_is_left
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import ends_of
from board.games.chainmail.man.queries import as_man, is_monstrous, is_stunned, quarter_of
from board.games.chainmail.man.simulated_affrays import fight_affrays, form_affrays, is_apart
from board.games.chainmail.man.simulated_crowds import CrowdOdds, crowd_odds
from board.games.chainmail.man.simulated_duels import fight_duel, foe_of, pair_off, pick_opponent
from board.games.chainmail.mass import expected_losses
from board.games.chainmail.simulation import ChainmailSimulation
from board.table.block import ARCS, Arc
from board.table.sides import Side
from rules.man.tables import NUMBERS


def _absent(view: State, side: Side) -> int:
    """If some are hidden, no more are taken for dead than the checks have shown."""
    mustered, checks, fled = (
        view.get(counter.of(side))
        for counter in (counters.BAND_MUSTERED, counters.BAND_CHECKS, counters.BAND_FLED)
    )
    unseen = mustered - len(view.army(side)) - math.ceil(mustered * checks / NUMBERS.morale_divisor)
    return max(fled, unseen) if side in view.partly_hidden else fled


class ManSimulation(ChainmailSimulation):
    set_up_effort = SetUpEffort((40, 24), ((20, 2), (5, 6)), 3)
    discipline = 3.0  # one man who strays may bring on the whole fight

    def add_traits(self, view: State, unit: Unit, force: Force, piece: BotPiece) -> None:
        super().add_traits(view, unit, force, piece)
        man = as_man(force.kind.troop)
        checks = view.setup.options["man_morale"] != "off"  # if not, there is still the test for fear
        dauntless = man.gear.berserker or man.gear.garrison or not (checks or view.setup.has_creatures)
        piece.passes = 1.0 if dauntless else expected_losses.steadiness(force.kind)[0]
        piece.mustered = view.get(counters.BAND_MUSTERED.of(unit.side)) * checks
        piece.monstrous = piece.all_round = is_monstrous(view, unit)
        piece.fantastic = man.creature_traits.fantastic
        piece.splits = man.mounted and bool(man.missile and man.missile.kind == "bow")
        if is_stunned(view, unit) or unit.get(counters.RALLYING) >= view.clock.turn > 0:
            piece.left = piece.dash = 0.0

    def contacts(self, view: State) -> Iterator[tuple[str, str, MeleeContact]]:
        """A man has one duel. Any others who are in reach of him are taken to gang up."""
        duelling, striking = set[str](), set[str]()
        for fight in sorted(
            view.engagements, key=lambda pair: (not pair.get(counters.DUEL), not pair.get(counters.CHOSEN))
        ):
            both = duelling.isdisjoint(ends_of(fight)) and not fight.get(counters.UNANSWERED)
            for one, other in ends_of(fight), ends_of(fight)[::-1]:
                if one not in striking and (both or one not in duelling) and (both or other in duelling):
                    side = ARCS.index(Arc(quarter_of(view.units[one], view.units[other])))
                    began = one == fight.attacker
                    striking.add(one)
                    yield (
                        one,
                        other,
                        MeleeContact(1, 0, side, began, began and fight.get(counters.CHARGED), fight.rounds),
                    )
            duelling.update(ends_of(fight) if both else ())

    def clock(self, view: State) -> RolloutClock:
        checks = np.array([view.get(counters.BAND_CHECKS.of(side)) for side in SIDES])
        absent = np.array([_absent(view, side) for side in SIDES])
        return replace(super().clock(view), checks=checks, absent=absent)

    def finish_turn(self, batch: RolloutBatch) -> None:
        _finish_turn(
            self.board,
            batch,
            crowd_odds(self.estimator, self.kinds),
            NUMBERS.most_strikers,
            NUMBERS.morale_divisor,
        )


@compiled
def _face_the_charge(table: Table, number: int, other: int) -> None:
    piece, enemy, contact = table.pieces[number], table.pieces[other], table.contacts[number, other]
    scares = table.matchups[piece.kind, enemy.kind].scares[way_of(table.rules, contact.side, True)]
    tests = contact.charge and contact.rounds == 0 and enemy.passes < 1 and enemy.mustered
    if tests and befalls(table, enemy, scares, 0.3):
        release(table, other)
        away = looking_at(box_of(enemy), 2 * enemy.x - piece.x, 2 * enemy.y - piece.y)
        if to_edge(table.rules, away.x, away.y, away.fx, away.fy) < enemy.flight:
            remove(table, other)
        put(enemy, shifted(away, 0.0, enemy.flight * enemy.present))
        enemy.driven = True


@compiled
def _count_the_dead(table: Table, side: int, divisor: int) -> None:
    """Men who pass on the same score stand or flee together."""
    living, mustered = table.clock.absent[side], 0.0
    for number in range(len(table.pieces)):
        piece = table.pieces[number]
        if piece.side == side:
            living, mustered = living + (piece.figures > 0.01), max(mustered, piece.mustered)
            piece.tested = False
    due = min(2, int((mustered - living) * divisor / mustered + 1e-6)) if mustered else 0
    for number in range(len(table.pieces) * (due > table.clock.checks[side])):
        piece = table.pieces[number]
        if piece.side == side and piece.present and not piece.tested:
            fails = random(piece) > piece.passes
            for other in range(number, len(table.pieces)):
                fellow = table.pieces[other]
                if (
                    fellow.side == side
                    and fellow.present
                    and (fellow.passes, fellow.mounted) == (piece.passes, piece.mounted)
                ):
                    fellow.tested = True
                    note_fortune(table, fellow, (fails - 1 + piece.passes) * fellow.price)
                    if fails:
                        remove(table, other)
    table.clock.checks[side] = max(due, table.clock.checks[side])


@kernel
def _finish_turn(
    board: Board, batch: RolloutBatch, crowds: CrowdOdds, most_strikers: int, divisor: int
) -> None:
    for rollout in range(len(batch.clocks)):
        table = table_of(board, batch, rollout)
        count = len(table.pieces) * (not table.clock.over)
        if count == 0:
            continue
        take_fright(table)
        for side in range(2):
            shoot(table, side)
        land(table)
        for side in range(2):
            _count_the_dead(table, side, divisor)
        for number in range(count):
            table.pieces[number].fallen = 0.0
            foe = foe_of(table, number)
            if foe != NOBODY:
                _face_the_charge(table, number, foe)
        form_affrays(table)
        pair_off(table, most_strikers)
        for number in range(count):
            pick_opponent(table, number)
        fight_affrays(table, crowds)
        for number in range(count):
            foe = foe_of(table, number)
            if foe != NOBODY and not is_apart(table.pieces[number]):
                fight_duel(table, crowds, number, foe)
        for number in range(count):
            piece = table.pieces[number]
            foe = foe_of(table, number)
            if foe != NOBODY:
                put(piece, looking_at(box_of(piece), table.pieces[foe].x, table.pieces[foe].y))
                if table.contacts[foe, number].figures:
                    table.contacts[foe, number].side = FRONT
        for number in range(count):
            if table.pieces[number].fallen and table.pieces[number].present:
                kill(table, number, 1.0)
        land(table)
        for side in range(2):
            _count_the_dead(table, side, divisor)
        for number in range(count):
            piece = table.pieces[number]
            rallying = piece.driven
            refresh(piece)
            piece.left *= not rallying
        see_who_is_left(table)
        end_turn(table)
