"""Mustering two armies on a table, and the phase in which a side arranges its own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from board.engine.arrivals import room_for
from board.engine.assault.issuing import at_back_of, issued, with_room_ahead
from board.engine.display import Action
from board.engine.events import Put, SetClock, changed
from board.engine.movement.drag import obstacle_name
from board.engine.movement.placing import Barred, InZone, Placing, spot
from board.engine.muster_roll import BLANK_ROLL, MusterRoll
from board.engine.orders import LineUp, Order, Place, Refusal
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.siege.forming_up import manning_the_walls
from board.engine.state import NOT_FOR_WHEELS, Arrival, Reserve, Setup, State, Unit
from board.engine.visibility import never_seen
from board.table.block import Block
from board.table.edges import home_edge
from board.table.geometry import Pose
from board.table.sides import Side
from board.table.zones import line_up, with_zones, zone_of
from rules import words
from rules.pools import Total
from rules.procedure import Roll
from rules.profiles import Profile
from rules.siege.equipment import Equipment, equipment_price


class Recruits(NamedTuple):
    """One unit of an army list, with its place, its arrival and its ambush if a scenario gives them."""

    troop: Profile
    figures: int
    files: int | None = None
    name: str | None = None
    pose: Pose | None = None
    arrival: Arrival | None = None
    """With neither a pose nor an edge, it comes on by its side's own edge."""
    hidden: bool = False
    equipment: Equipment = ()
    muster_roll: MusterRoll = BLANK_ROLL

    @property
    def head_count(self) -> int:
        """The creatures that it was mustered from. It is 0 once the unit is given another size in figures."""
        count = self.muster_roll.head_count
        return count if self.troop.figures_for(count) == self.figures else 0

    def with_head_count(self, count: int) -> "Recruits":
        """With as many figures as so many creatures make, and at least one."""
        figures = max(1, self.troop.figures_for(count))
        unit = self._replace(figures=figures, files=self.files and min(self.files, figures))
        return unit.with_roll(head_count=count if self.troop.creatures_per_figure() > 1 else 0)

    def with_roll(self, **fields: object) -> "Recruits":
        """With some fields of its muster roll changed."""
        return self._replace(muster_roll=replace(self.muster_roll, **fields))

    @property
    def points(self) -> float:
        """Its price, with its siege equipment."""
        return self.troop.price(self.figures) + equipment_price(self.equipment)


def muster(referee: Referee, setup: Setup, armies: Mapping[Side, Sequence[Recruits]], seed: int) -> State:
    """The opening state. Units that have no place are lined up in their zone."""
    setup = replace(
        setup,
        terrain=with_zones(referee.prepared(setup.terrain), referee.zone_depth),
        troops={recruits.troop.name: recruits.troop for army in armies.values() for recruits in army},
        options={option.key: next(iter(option.choices)) for option in referee.options} | setup.options,
        deployed=tuple(
            side
            for side, army in armies.items()
            if all(recruits.pose or recruits.arrival for recruits in army)
        ),
    )
    names = _names_that_keep_secrets(armies)
    listed = [
        (recruited(referee, side, f"{side}-{number}", name, recruits), recruits)
        for side, army in armies.items()
        for number, (name, recruits) in enumerate(zip(names[side], army, strict=True), start=1)
    ]
    units = [(unit, recruits.pose) for unit, recruits in listed if not recruits.arrival]
    placed = [unit for unit, pose in units if pose]
    state = State(setup, seed, {unit.id: unit for unit in placed})
    if placed:
        Placing(referee.barred).placed(state, [spot(unit, unit.block) for unit in placed])
    equipment = {unit.id: recruits.equipment for unit, recruits in listed if recruits.equipment}
    for side in armies:
        waiting = [unit for unit, pose in units if unit.side is side and not pose]
        state = changed(state, lined_up(state, waiting, referee.barred, equipment) if waiting else ())
    blocks = [state.units[unit.id] for unit, _ in units]
    mustered = {block.id: referee.formation.mustered(block, state.troop(block)) for block in blocks}
    state = replace(state, units={unit.id: unit for units in mustered.values() for unit in units})
    for block in blocks:
        state = changed(state, issued(block, mustered[block.id], equipment.get(block.id, ())))
    _check_room_for_equipment(state)
    reserves = tuple(
        _reserve(referee, state, unit, recruits) for unit, recruits in listed if recruits.arrival
    )
    referee.inspect(replace(state, units=state.units | {later.unit.id: later.unit for later in reserves}))
    state = replace(state, reserves=reserves)
    unseen = Counter(unit.troop for unit in never_seen(state))
    shown = {unit.troop for unit in state.units.values() if not unit.in_ambush}
    types = {key: count for key, count in unseen.items() if key not in shown}
    return replace(state, setup=replace(setup, unseen_types=types))


def _check_room_for_equipment(state: State) -> None:
    for piece in state.equipment.values():
        carrier = state.units[piece.carrier]
        if piece.kind.is_heavy and (obstacle := state.field(carrier, frozenset()).in_the_way(carrier.block)):
            raise Refusal(
                f"There is no room for the {piece.kind} of {carrier.name}, "
                f"because of {obstacle_name(state, obstacle)}."
            )


def _reserve(referee: Referee, state: State, unit: Unit, recruits: Recruits) -> Reserve:
    """Refuses a unit that could never come on."""
    arrival = recruits.arrival
    assert arrival
    if arrival.turn > state.setup.turn_limit:
        raise Refusal(f"{unit.name} would arrive in turn {arrival.turn}, after the last turn.")
    edge = None if recruits.pose else arrival.edge or home_edge(state.setup.terrain, unit.side)
    reserve = Reserve(unit, replace(arrival, edge=edge), recruits.equipment)
    if room_for(replace(state, units={}), referee, reserve) is None:
        where = f"by the {edge} edge" if edge else "at that place"
        raise Refusal(f"There is no room for {unit.name} to come on {where}.")
    return reserve


def recruited(referee: Referee, side: Side, unit_id: str, name: str, recruits: Recruits) -> Unit:
    """One entry of an army list as a single block, at any scale."""
    troop, figures = recruits.troop, recruits.figures
    files = referee.files_of(troop, figures, recruits.files)
    width, depth = (side + troop.elbow_room * (figures > 1) for side in troop.base_size)
    block = Block(recruits.pose or Pose(0, 0), figures, files, (width, depth))
    hidden = recruits.hidden
    unit = Unit(unit_id, side, name, troop.name, figures, block, hidden=hidden, in_ambush=hidden)
    roll = replace(recruits.muster_roll, head_count=recruits.head_count)
    return unit if roll == BLANK_ROLL else replace(unit, muster_roll=roll)


def plain_name(recruits: Recruits) -> str:
    troop = recruits.troop
    is_one = recruits.figures == 1 and troop.family and not recruits.head_count
    return recruits.name or (troop.noun.one if is_one else troop.unit_name)


def _names_that_keep_secrets(armies: Mapping[Side, Sequence[Recruits]]) -> dict[Side, list[str]]:
    """Those in sight are named as if there were no others, so that no letter hints at an unseen twin."""

    def unseen(recruits: Recruits) -> bool:
        return bool(recruits.arrival or recruits.hidden)

    in_sight = _names({side: [unit for unit in army if not unseen(unit)] for side, army in armies.items()})
    everyone = _names({side: sorted(army, key=unseen) for side, army in armies.items()})
    names = {}
    for side, army in armies.items():
        shown, secret = iter(in_sight[side]), iter(everyone[side][len(in_sight[side]) :])
        names[side] = [next(secret if unseen(recruits) else shown) for recruits in army]
    return names


def _names(armies: Mapping[Side, Sequence[Recruits]]) -> dict[Side, list[str]]:
    """A name that both armies use has the side's in front, so that the log tells them apart."""
    plain = {side: [plain_name(recruits) for recruits in army] for side, army in armies.items()}
    names = {}
    for side, own in plain.items():
        lettered, theirs = _lettered(own), plain.get(side.other, [])
        taken = {*theirs, *_lettered(theirs)}
        names[side] = [
            f"{side.label} {name}" if taken & {stem, name} else name
            for stem, name in zip(own, lettered, strict=True)
        ]
    return names


def _lettered(names: Sequence[str]) -> list[str]:
    """Units that would share a name are lettered, since a number would read as their strength."""
    totals, seen = Counter(names), Counter[str]()
    lettered = []
    for name in names:
        rounds, letter = divmod(seen[name], 26)
        seen[name] += 1
        lettered.append(
            f"{name} {chr(ord('A') + letter)}{rounds + 1 if rounds else ''}" if totals[name] > 1 else name
        )
    return lettered


def lined_up(
    state: State, units: Sequence[Unit], barred: Barred, equipment: Mapping[str, Equipment]
) -> list[Put]:
    """Foot in the centre, the biggest first, and the fastest troops on the wings.

    A garrison's shooters go on its walls.
    """
    side, moving = units[0].side, {unit.id for unit in units}
    raised = {unit.id: Put(unit) for unit in manning_the_walls(state, units, barred)}
    if not (units := [unit for unit in units if unit.id not in raised]):
        return list(raised.values())
    units = sorted(units, key=lambda unit: (unit.block.base[1], state.troop(unit).move > 12, -unit.figures))
    others = [
        with_room_ahead(unit.block, equipment.get(unit.id, ()))
        for unit in state.units.values()
        if unit.id not in moving
    ]
    rooms = [with_room_ahead(unit.block, equipment.get(unit.id, ())) for unit in units]
    kinds = frozenset[str]().union(*(barred(state.troop(unit)) for unit in units))
    if any(room is not unit.block for room, unit in zip(rooms, units, strict=True)):
        kinds |= NOT_FOR_WHEELS
    blocks = line_up(state.setup.terrain, side, rooms, others, kinds)
    if blocks is None:
        figures = words.figures(sum(unit.figures for unit in units))
        cause = _why_no_room(state, units, others, kinds)
        raise Refusal(f"{side.label}'s {figures} do not fit in its set-up zone{cause}")
    return list(raised.values()) + [
        Put(unit.on(block if room is unit.block else at_back_of(block, unit.block)))
        for unit, room, block in zip(units, rooms, blocks, strict=True)
    ]


def _why_no_room(state: State, units: Sequence[Unit], others: Sequence[Block], barred: frozenset[str]) -> str:
    """The end of the refusal: what takes up the room, and what to do about it."""
    terrain, side, blocks = state.setup.terrain, units[0].side, [unit.block for unit in units]
    zone = zone_of(terrain, side)
    areas = {kind: state.survey.area(frozenset({kind})).intersection(zone).area for kind in sorted(barred)}
    covering = [f"the {kind}" for kind, area in areas.items() if area]
    if covering and line_up(terrain, side, blocks, others, frozenset()):
        share = words.percent(sum(areas.values()) / zone.area)
        return (
            f", because {share} of it is under {words.listed(covering)}. "
            "On the map, move that terrain or draw the zone on clear ground."
        )
    if others and line_up(terrain, side, blocks, (), barred):
        return ", because units that are already placed are in the way. Move those, or place these too."
    return ". Use a bigger table, or draw a bigger zone on the map."


def roll_off(play: Play, purpose: str) -> Side:
    """The side that rolls higher on one die. Ties are rolled again."""
    while True:
        red, blue = (play.throw(Roll(side, purpose, (Total(dice=1, label=side.label),))) for side in Side)
        if red != blue:
            return Side.RED if red > blue else Side.BLUE
        play.tell(None, "Red and Blue roll off", outcome="a tie")


def choose_first(play: Play) -> None:
    rolled = play.state.setup.first is None
    first = play.state.setup.first or roll_off(play, "first turn")
    clock = SetClock(replace(play.state.clock, first=first))
    if rolled:
        play.tell(first, "Red and Blue roll off", clock, outcome=f"{first.label} goes first")
    else:
        play.change(clock)


class SetUpPhase(Phase):
    name = "Set up"
    prompt = "Drag your units about your zone. The corner handles turn them."
    button = "Ready"
    drag_rules: InZone

    def __init__(self, who: Who, barred: Barred) -> None:
        super().__init__(who)
        self.drag_rules = InZone(barred)

    def idle(self, state: State) -> bool:
        return self.side(state) in state.setup.deployed or super().idle(state)

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Place(spots):
                for other in spots:
                    self.own(state, other.unit)
                play.change(*self.drag_rules.placed(state, spots))
            case LineUp():
                pushed = {
                    piece.carrier: (piece.kind,) for piece in state.equipment.values() if piece.kind.is_heavy
                }
                play.change(*lined_up(state, state.army(self.side(state)), self.drag_rules.barred, pushed))
            case _:
                super().obey(play, order)

    def end(self, play: Play) -> None:
        side = self.side(play.state)
        if side not in play.state.setup.deployed:
            play.tell(side, f"{side.label} has set up")

    def hint(self, state: State, chosen: Unit | None) -> str:
        if state.survey.castle and self.side(state) is state.setup.siege.holder:
            return "Drag your units about your zone, or onto a wall or a tower."
        return self.prompt

    def actions(self, state: State) -> list[Action]:
        return [Action("Set up automatically", LineUp(), "A line along the front of the zone")]

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        return placing_actions(state, unit, self.drag_rules)


def placing_actions(state: State, unit: Unit, placing: Placing) -> list[Action]:
    """Buttons that turn a unit or change its frontage for nothing."""
    block = unit.block
    choices = {
        "Turn left": block.spun(-90),
        "About": block.spun(180),
        "Turn right": block.spun(90),
        "Fewer files": replace(block, files=block.files - 1),
        "More files": replace(block, files=block.files + 1),
    }
    actions = []
    for label, choice in choices.items():
        sound = 0 < choice.files <= choice.figures
        kept = placing.kept_in(state, unit, [choice.unlapped()])[0] if sound else choice
        actions.append(Action(label, placing.order((spot(unit, kept),))))
    return actions
