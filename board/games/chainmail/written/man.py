"""A simultaneous move at 1:1."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from board.engine.events import Remove, SetEngagements, changed
from board.engine.orders import Refusal, UnitOrder, Walks
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.ground_costs import pace_for
from board.games.chainmail.man.measure import pairing
from board.games.chainmail.man.measure.shot import aim, loose, why_no_shot
from board.games.chainmail.man.queries import apart, can_reach, field_of, in_reach
from board.games.chainmail.man.resolve.free_attacks import leave_melee
from board.games.chainmail.man.resolve.move import arrived
from board.games.chainmail.man.walking import WALK_PLANNER, moved_to
from board.games.chainmail.written.clock import Distances
from board.games.chainmail.written.course import Stage, tracked_stages
from board.games.chainmail.written.mover import Mover
from board.games.chainmail.written.scales import Encounter, Moved, Shooter, WrittenScale
from board.table.block import Arc, Block
from board.table.contact import CLOSE, distance
from board.table.geometry import Pose, bearing, turn_between
from board.table.march import NOTHING, March, Pace
from board.table.obstacles import Obstacles
from board.table.walk import walk_legs
from rules import words
from rules.chainmail.numbers import NUMBERS as MASS
from rules.chainmail.written_orders import WRITTEN
from rules.man import odds
from rules.man.tables import NUMBERS


class WrittenMen(WrittenScale):
    distances = Distances(stop=WRITTEN.men_stop_within, control=0.0, close_shot=NUMBERS.melee_range - CLOSE)

    def is_move(self, state: State, unit: Unit, order: UnitOrder) -> bool:
        return isinstance(order, Walks)

    def moved(self, table: State, unit: Unit, move: UnitOrder) -> Moved:
        assert isinstance(move, Walks)
        walk = move.walks[0]
        way = WALK_PLANNER.walked(table, unit, walk)
        going = way.inches > NOTHING
        quarry = pairing.quarry_of(*moved_to(table, unit, way)) if going else None
        said = f"move {words.inches(way.inches)}" if going else "turn"
        after = arrived(unit, way, walk.charge)
        return Moved(after, said, way, None, quarry.id if quarry else "", walk.charge)

    def stages(self, field: Obstacles, block: Block, way: March, pace: Pace) -> list[Stage]:
        return tracked_stages(field, block, way, pace)

    def charge_way(self, table: State, unit: Unit, enemy: Unit, first_facing: float) -> March | None:
        heading, inches = bearing(unit.block.centre, enemy.block.centre), apart(unit, enemy)
        if abs(turn_between(first_facing, heading)) > MASS.charge_bend + 1e-6:
            return None
        leg = _straight(unit.block, heading, inches)
        way = walk_legs(field_of(table, unit), unit.block, [leg], pace_for(table, unit, 10 * inches))
        return way if can_reach(table, unit.on(way.block), enemy) else None

    def run_on(self, field: Obstacles, block: Block, way: March, pace: Pace) -> March:
        heading = bearing(block.centre, way.block.centre) if way.inches > NOTHING else block.pose.heading
        return walk_legs(field, block, [_straight(block, heading, pace.left)], pace)

    def set_off(self, play: Play, movers: Sequence[Mover]) -> None:
        """A man who leaves a melee takes a blow from each opponent who is not leaving it too."""
        leaving = [mover.name for mover in movers if mover.course.end.spent > mover.place.spent]
        _keep_melees(play, leaving, most=1)
        for name in leaving:
            if name in play.state.units:
                leave_melee(play, name)
        _keep_melees(play, leaving, most=0)

    def shooter(self, state: State, firer: Unit, enemy: Unit, close: bool) -> Shooter | None:
        """A close shot is taken as the enemy comes into reach, so that enemy is not yet in melee with him."""
        earlier = {foe.id for foe in state.foes(firer)}
        closing = [foe.id for foe in in_reach(state, firer) if close and foe.id not in earlier]
        rivals = (foe for foe in in_reach(state, enemy) if foe.id != firer.id)
        fighting = close and any(
            distance(foe.block, enemy.block) < self.distances.close_shot - CLOSE for foe in rivals
        )
        if not (fighting or why_no_shot(changed(state, map(Remove, closing)), firer)):
            with suppress(Refusal):
                aimed = aim(state, firer, enemy, closing=close)
                verb = "shoots at the oncoming" if close else "shoots at the half-move at"
                return partial(loose, aimed=aimed, verb=verb) if odds.shot_worth(aimed.shot) else None
        return None

    def encounter(self, state: State, one: Mover, other: Mover, now: float) -> Encounter | None:
        """Men pass each other by if a wall or a spell keeps them apart. Pairs are formed afterwards."""
        men = [replace(state.units[mover.name], block=mover.block, hidden=False) for mover in (one, other)]
        stopped = can_reach(state, men[0], men[1]) or distance(one.block, other.block) <= CLOSE
        return Encounter(now, (), {one.name: Arc.FRONT, other.name: Arc.FRONT}) if stopped else None

    def come_to_grips(self, play: Play, encounters: Sequence[Encounter], movers: Sequence[Mover]) -> None:
        """Each man who has moved goes for the enemy that he was sent at, or else the one before him."""
        pairing.part(play)
        state = play.state
        chosen: dict[str, str] = {}
        for mover in movers:
            man = state.units[mover.name]
            if man.get(counters.MOVED) and not mover.aloft and (quarry := pairing.quarry_of(state, man)):
                sent_at = any(enemy.id == mover.target for enemy in in_reach(state, man))
                chosen[man.id] = mover.target if sent_at else quarry.id
        fights = {frozenset(pairing.ends_of(fight)): fight for fight in state.engagements}
        for name, enemy in chosen.items():
            if (pair := frozenset((name, enemy))) not in fights:
                fight = pairing.fresh_melee(play, play[name], play[enemy])
                both_charge = all(
                    play[man].get(counters.CHARGING) and chosen.get(man) in pair for man in pair
                )
                fights[pair] = fight.set(counters.CHOSEN, chosen.get(fight.attacker) == fight.defender).set(
                    counters.MUTUAL, both_charge
                )
        if tuple(fights.values()) != state.engagements:
            play.change(SetEngagements(tuple(fights.values())))


def _straight(block: Block, heading: float, inches: float) -> Pose:
    return block.spun(heading - block.pose.heading).pose.shifted(0, inches)


def _keep_melees(play: Play, leaving: Sequence[str], most: int) -> None:
    """Ends those which more than so many of their two men are leaving."""
    fights = play.state.engagements
    kept = tuple(fight for fight in fights if sum(end in leaving for end in pairing.ends_of(fight)) <= most)
    if kept != fights:
        play.change(SetEngagements(kept))
