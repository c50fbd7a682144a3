"""A side's move at 1:1: walking, charging, mounting and changing weapons."""

from functools import partial

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.events import Marched, Put
from board.engine.movement.drag import obstacle_name
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import Attack, Command, Order, Refusal, Walk, Walks
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.counters import Mark
from board.games.chainmail.man.measure.pairing import engage, pair_off, part, quarry_of, sign_on
from board.games.chainmail.man.measure.shot import loose, measure, why_no_shot
from board.games.chainmail.man.morale import face_the_charge
from board.games.chainmail.man.queries import (
    Sign,
    apart,
    as_man,
    field_of,
    gear_of,
    is_monstrous,
    is_stunned,
    so_many,
)
from board.games.chainmail.man.resolve.free_attacks import leave_melee, run_the_gauntlet
from board.games.chainmail.man.resolve.melee import outlook_for
from board.games.chainmail.man.resolve.wounds import rearmed
from board.games.chainmail.man.walking import WALK_PLANNER, WalkPlanner, moved_to
from board.table.geometry import bearing, turn_between
from board.table.march import NOTHING, March
from rules import words
from rules.forecast import Forecast
from rules.man.tables import NUMBERS, WEAPONS

SIDEARM, MOUNT, DISMOUNT = "sidearm", "mount", "dismount"
ENGAGED = "has moved into melee, which ends his move"


def _arrive(play: Play, name: str, done: March, charge: bool) -> None:
    unit = play[name]
    moved = replace(unit, block=done.block, spent=unit.spent + done.cost)
    if done.inches > NOTHING:
        moved = moved.stamped(Mark.MOVED, 1).stamped(Mark.CHARGING, int(charge))
        moved = moved.stamped(Mark.OFF_ROAD, 1) if done.off_road else moved
        moved = (
            moved.stamped(Mark.HALTED, 1, ENGAGED) if quarry_of(*moved_to(play.state, moved, done)) else moved
        )
    play.tell(unit.side, "", Put(moved), cues=[Marched(name, done.track)])
    engage(play, name, charge)


def _walk(play: Play, unit: Unit, walk: Walk) -> March | None:
    """Returns the move, unless he was killed or unhorsed before he could make it."""
    done = WALK_PLANNER.walked(play.state, unit, walk)
    if done.inches > NOTHING:
        leave_melee(play, unit.id)
        if unit.id in play.state.units:
            run_the_gauntlet(play, unit, done)
    if unit.id not in play.state.units or play[unit.id].troop != unit.troop:
        return None
    _arrive(play, unit.id, done, walk.charge)
    return done


def _headline(play: Play, walks: list[tuple[Walk, March]]) -> str:
    men = [play[walk.unit] for walk, _ in walks]
    if len(men) > 1:
        attacking = sum(bool(man.count(Mark.HALTED, ENGAGED)) for man in men)
        groups = {man.group for man in men}
        who = (
            f"{len(men)} {men[0].group}"
            if len(groups) == 1 and men[0].group
            else so_many(play.state, len(men))
        )
        return (
            f"{who} {'move' if any(done.inches for _, done in walks) else 'turn'}"
            + f", {attacking} into melee" * bool(attacking)
        )
    (walk, done), quarry = walks[0], quarry_of(play.state, men[0])
    if quarry:
        return f"{men[0].name} {'charges' if walk.charge else 'attacks'} {quarry.name}"
    return f"{men[0].name} {f'moves {words.inches(done.inches)}' if done.inches else 'turns'}"


def _why_no_split(state: State, unit: Unit) -> str | None:
    man = as_man(state.troop(unit))
    if not ((man.mounted or man.breed.has("split_move")) and man.missile and man.missile.kind == "bow"):
        return f"Only a horse archer shoots during his move. {unit.name} must wait for the missile phase."
    if unit.count(Mark.SPLIT) or unit.spent > man.move / 2 + 1e-6:
        return f"{unit.name} can shoot in mid-move only once, and within the first half of it."
    return why_no_shot(state, unit)


def _command(play: Play, unit: Unit, what: str) -> None:
    state, gear = play.state, gear_of(play.state, unit)
    if is_stunned(state, unit):
        raise Refusal(f"{unit.name} is stunned.")
    if is_monstrous(state, unit):
        raise Refusal(f"{unit.name} can't do that.")
    if what == SIDEARM and gear.sidearm:
        define, armed = rearmed(state, unit, gear.swapped())
        slow = armed.stamped(Sign.SLOW, int(bool(state.foes(unit))))
        play.tell(unit.side, f"{unit.name} takes up his {WEAPONS[gear.sidearm].name}", define, Put(slow))
        return
    horse = unit.marker(Sign.LEADS_HORSE)
    if not ((what == MOUNT and horse) or (what == DISMOUNT and gear.mounted)):
        raise Refusal(f"{unit.name} can't do that.")
    share = unit.spent / state.troop(unit).move + NUMBERS.mounting
    if reason := WALK_PLANNER.halt(state, unit) or (state.foes(unit) and f"{unit.name} is in melee."):
        raise Refusal(reason)
    if share > 1 + 1e-6:
        raise Refusal(f"That takes half a turn, and {unit.name} has less left.")
    define, changed_man = rearmed(
        state, unit, as_man(state.setup.troops[horse.about]).gear if horse else gear.afoot()
    )
    if obstacle := field_of(state, unit).in_the_way(changed_man.block):
        raise Refusal(f"No room for his horse: it would overlap {obstacle_name(state, obstacle)}.")
    changed_man = changed_man.stamped(Sign.LEADS_HORSE, int(not horse), unit.troop).stamped(Mark.MOVED, 1)
    play.tell(
        unit.side, f"{unit.name} {what}s", define, Put(replace(changed_man, spent=share * define.troop.move))
    )
    engage(play, unit.id)


class ManMovePhase(MovePhase):
    name = "Move"
    prompt = "Drag a man, or a box and then the group. Drop them on the enemy to attack."
    button = "End moves"
    drag_rules: WalkPlanner = WALK_PLANNER

    def begin(self, play: Play) -> None:
        """A berserker goes for any enemy that he can reach."""
        part(play)
        for name in [
            other.id
            for other in play.state.army(self.side(play.state))
            if gear_of(play.state, other).berserker
        ]:
            state, unit = play.state, play[name]
            enemies = [] if WALK_PLANNER.why_fixed(state, unit) else state.enemies(unit)
            near = [
                enemy for enemy in enemies if apart(unit, enemy) <= WALK_PLANNER.charge_reach(state, unit) + 2
            ]
            plans = (
                WALK_PLANNER.charge(state, unit, other.id)
                for other in sorted(near, key=lambda each_unit: apart(unit, each_unit))
            )
            if order := next((plan.order for plan in plans if plan and plan.order), None):
                play.tell(unit.side, f"{unit.name} is berserk, and will not wait")
                self.obey(play, order)

    def can_act(self, state: State, unit: Unit) -> bool:
        return super().can_act(state, unit) and not state.foes(unit)

    def idle(self, state: State) -> bool:
        """It waits even for men in melee, who may leave it or change weapons."""
        return not state.army(self.side(state).other) or all(
            is_stunned(state, unit) for unit in state.army(self.side(state))
        )

    def attacks_with(self, state: State, unit: Unit) -> bool:
        return unit.side is self.side(state) and _why_no_split(state, unit) is None

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Walks(walks):
                self._stroll(play, walks)
            case Command(name, what):
                _command(play, self.own(state, name), what)
            case Attack(name, target):
                unit = self.own(state, name)
                if reason := _why_no_split(state, unit):
                    raise Refusal(reason)
                loose(play, measure(state, unit, state.unit(target)), "shoots in mid-move at", at_once=True)
                play.put(
                    play[name].marked(
                        Mark.SPLIT, count=round(100 * (unit.spent + state.troop(unit).move / 2))
                    )
                )
            case _:
                super().obey(play, order)

    def _stroll(self, play: Play, walks: tuple[Walk, ...]) -> None:
        made, refusals, told = [], [], len(play.events)
        for walk in walks:
            try:
                if done := _walk(play, self.own(play.state, walk.unit), walk):
                    made.append((walk, done))
            except Refusal as refusal:
                refusals.append(refusal)
        if len(play.events) == told:
            raise refusals[0] if refusals else Refusal("Nobody was chosen.")
        if made := [it for it in made if it[0].unit in play.state.units]:
            seen = [it for it in made if not play[it[0].unit].hidden]
            for some in filter(None, (seen, [it for it in made if it not in seen])):
                play.tell(self.side(play.state), _headline(play, some), secret=some is not seen)

    def actions(self, state: State) -> list[Action]:
        walks, enemies = [], state.army(self.side(state).other)
        for man in (unit for unit in state.army(self.side(state)) if enemies and self.can_act(state, unit)):
            nearest = min(enemies, key=partial(apart, man))
            turn = turn_between(man.block.pose.heading, bearing(man.block.centre, nearest.block.centre))
            walks += [Walk(man.id, (man.block.spun(turn).pose,))] * (abs(turn) > 1)
        tip = "Every man who is free turns to the nearest enemy. It does not count as moving"
        return [Action("All face the enemy", Walks(tuple(walks)), tip)] if walks else []

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        gear, actions = gear_of(state, unit), []
        if is_monstrous(state, unit):
            return []
        if gear.sidearm:
            tip = "In melee, he then strikes second in the coming round"
            actions.append(Action(f"Take up {WEAPONS[gear.sidearm].name}", Command(unit.id, SIDEARM), tip))
        if gear.mounted or unit.marker(Sign.LEADS_HORSE):
            what = DISMOUNT if gear.mounted else MOUNT
            actions.append(Action(what.capitalize(), Command(unit.id, what), "Takes half a turn"))
        return actions

    def lead_up(self, play: Play, name: str) -> None:
        for edge in play.state.engagements:
            charged = sign_on(edge, Sign.CHARGED) and sign_on(edge, Sign.CHOSEN) and not edge.rounds
            if charged and edge.attacker == name:
                face_the_charge(play, play[name], play[edge.defender])

    def next_attack(self, state: State, unit: Unit) -> Forecast | None:
        """The first round of his fight."""
        return outlook_for(as_paired(state), unit.id)


def as_paired(state: State) -> State:
    """The table as the melee phase would pair it off, for a preview. Any roll-offs use dice of their own."""
    play = Play(replace(state, seed=0, real_dice=False))
    pair_off(play)
    return replace(play.state, seed=None)
