"""A side's move at 1:1."""

from collections.abc import Sequence
from functools import partial

from board.engine.assault.crews import is_with_equipment
from board.engine.display import Action
from board.engine.orders import Command, Order, Refusal, Walk, Walks
from board.engine.phases import Phase
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.flying_drag import FlyingDrag
from board.games.chainmail.man.measure.pairing import as_paired, part
from board.games.chainmail.man.measure.shot import loose, measure, why_no_shot
from board.games.chainmail.man.morale import face_the_charge
from board.games.chainmail.man.queries import apart, as_man, gear_of, is_monstrous, is_stunned
from board.games.chainmail.man.resolve.melee import outlook_for
from board.games.chainmail.man.resolve.move import DISMOUNT, MOUNT, SIDEARM, change_kit, walk_all
from board.games.chainmail.man.walking import WALK_PLANNER, WalkPlanner
from board.games.chainmail.scale import Movement, UnitFinder
from board.games.chainmail.written.option import dictate
from board.table.geometry import bearing, turn_between
from board.table.march import March
from rules.forecast import Forecast
from rules.man.tables import WEAPONS


class ManFlyingDrag(FlyingDrag, WalkPlanner):
    pass


class ManMovement(Movement):
    prompt = "Drag a man, or a box and then the group. Drop them on the enemy to attack."
    orders = (Walks,)
    planner = WALK_PLANNER
    drag_rules = ManFlyingDrag()

    def begin(self, play: Play, phase: Phase) -> None:
        """A berserker goes for any enemy that he can reach."""
        part(play)
        army = play.state.army(phase.side(play.state))
        for name in [man.id for man in army if gear_of(play.state, man).berserker]:
            if order := _charge_at_nearest(play.state, play[name]):
                play.tell(play[name].side, f"{play[name].name} is berserk, and will not wait")
                if not dictate(play, play[name], order):
                    phase.obey(play, order)

    def can_move(self, state: State, unit: Unit) -> bool:
        return not self.drag_rules.why_fixed(state, unit) and not state.foes(unit)

    def idle(self, state: State, phase: Phase) -> bool:
        """It waits even for men in melee, who may leave it or change weapons."""
        side = phase.side(state)
        return not state.army(side.other) or all(is_stunned(state, unit) for unit in state.army(side))

    def move(self, play: Play, order: Order, own: UnitFinder = State.unit) -> None:
        assert isinstance(order, Walks)
        walk_all(play, order.walks, own)

    def reform(self, play: Play, unit: Unit, files: int) -> None:
        raise Refusal("A single figure has no files to change.")

    def command(self, play: Play, unit: Unit, what: str) -> None:
        change_kit(play, unit, what)

    def why_no_split(self, state: State, unit: Unit) -> str | None:
        man = as_man(state.troop(unit))
        if not (
            (man.mounted or man.creature_traits.has("split_move"))
            and man.missile
            and man.missile.kind == "bow"
        ):
            return f"Only a horse archer shoots during his move. {unit.name} must wait for the missile phase."
        if unit.get(counters.SPLIT) or unit.spent > man.move / 2 + 1e-6:
            return f"{unit.name} can shoot in mid-move only once, and within the first half of it."
        return why_no_shot(state, unit)

    def split_fire(self, play: Play, unit: Unit, target: Unit) -> None:
        state = play.state
        if reason := self.why_no_split(state, unit):
            raise Refusal(reason)
        loose(play, measure(state, unit, target), "shoots in mid-move at", at_once=True)
        limit = unit.spent + state.troop(unit).move / 2
        play.put(play[unit.id].set(counters.SPLIT, limit))

    def actions(self, state: State, phase: Phase) -> list[Action]:
        side, walks = phase.side(state), []
        enemies = state.army(side.other)
        for man in (unit for unit in state.army(side) if enemies and phase.can_act(state, unit)):
            if is_with_equipment(state, man):
                continue
            nearest = min(enemies, key=partial(apart, man))
            turn = turn_between(man.block.pose.heading, bearing(man.block.centre, nearest.block.centre))
            if abs(turn) > 1:
                walks.append(Walk(man.id, (man.block.spun(turn).pose,)))
        tip = "Every man who is free turns to the nearest enemy. It does not count as moving"
        return [Action("All face the enemy", Walks(tuple(walks)), tip)] if walks else []

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        gear, actions = gear_of(state, unit), []
        if is_monstrous(state, unit):
            return []
        if gear.sidearm:
            tip = "In melee, he then strikes second in the coming round"
            actions.append(Action(f"Take up {WEAPONS[gear.sidearm].name}", Command(unit.id, SIDEARM), tip))
        if gear.mounted or unit.has(counters.LEADS_HORSE):
            what = DISMOUNT if gear.mounted else MOUNT
            actions.append(Action(what.capitalize(), Command(unit.id, what), "Takes half a turn"))
        return actions

    def lead_up(self, play: Play, name: str) -> None:
        for edge in play.state.engagements:
            charged = edge.get(counters.CHARGED) and edge.get(counters.CHOSEN) and not edge.rounds
            if charged and edge.attacker == name:
                face_the_charge(play, edge)

    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The first round of his fight."""
        return outlook_for(as_paired(state), unit.id)

    def moves_in(self, order: Order) -> list[tuple[str, Order]]:
        return [(walk.unit, Walks((walk,))) for walk in order.walks] if isinstance(order, Walks) else []

    def joined(self, moves: Sequence[Order]) -> Order:
        return Walks(tuple(walk for move in moves if isinstance(move, Walks) for walk in move.walks))

    def measured(self, state: State, unit: Unit, move: Order) -> March:
        assert isinstance(move, Walks)
        return WALK_PLANNER.walked(state, unit, move.walks[0])


def _charge_at_nearest(state: State, unit: Unit) -> Order | None:
    enemies = [] if WALK_PLANNER.why_fixed(state, unit) else state.enemies(unit)
    near = [enemy for enemy in enemies if apart(unit, enemy) <= WALK_PLANNER.charge_reach(state, unit) + 2]
    plans = (WALK_PLANNER.charge(state, unit, enemy.id) for enemy in sorted(near, key=partial(apart, unit)))
    return next((plan.order for plan in plans if plan and plan.order), None)
