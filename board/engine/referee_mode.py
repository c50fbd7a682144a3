"""Referee mode: changes that the players agree on, whatever the rules say. The log records each."""

import unicodedata
from collections.abc import Callable
from itertools import count

from msgspec.structs import replace

from board.engine.adding_units import add_unit
from board.engine.display import Action
from board.engine.events import Fell, Put, Remove, SetPieces, SetPins, SetRealDice, changed
from board.engine.movement.drag import obstacle_name
from board.engine.movement.placing import FreeHand
from board.engine.muster_roll import BLANK_ROLL
from board.engine.orders import (
    AddUnit,
    GoToPhase,
    LayPin,
    LiftPin,
    Overrule,
    RealDice,
    Refresh,
    Refusal,
    SetFigures,
    SetHits,
    SetRouted,
    SetTerrain,
    SetWeather,
    Shift,
    SwapTurns,
    WriteNote,
)
from board.engine.phase_jumps import go_to_phase, swap_turns
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.setting_up import placing_actions
from board.engine.state import Pin, State, Unit
from board.limits import LONGEST_NAME, LONGEST_NOTE, MOST_FIGURES, MOST_PINS
from board.table.geometry import direction
from board.table.terrain import Ground, is_area
from rules import words


def overrule(play: Play, referee: Referee, order: Overrule, pass_phase: Callable[[], None]) -> None:
    """`pass_phase` ends the present phase and begins the next."""
    state = play.state
    match order:
        case Shift(spots):
            puts = FreeHand(referee.barred).placed(state, spots)
            play.tell(None, f"Referee moves {words.listed([put.unit.name for put in puts])}", *puts)
            for put in puts:
                referee.settle(play, put.unit.id)
        case SetFigures(name, figures):
            _set_figures(play, referee, state.unit(name), figures)
            referee.settle(play, name)
        case SetRouted(name, routed):
            unit = state.unit(name)
            if routed:
                referee.put_to_flight(play, unit, f"Referee routs {unit.name}")
            else:
                play.tell(None, f"Referee rallies {unit.name}", Put(replace(unit, routed=False)))
            referee.settle(play, name)
        case SetHits(name, hits):
            _set_hits(play, referee, state.unit(name), hits)
        case AddUnit():
            add_unit(play, referee, order)
        case SetTerrain():
            _set_terrain(play, referee, order)
        case SetWeather(weather):
            if weather not in referee.weathers():
                raise Refusal(f"{referee.title} has no such weather.")
            referee.set_weather(play, weather)
            play.tell(None, "Referee sets the weather", outcome=referee.weathers()[weather])
        case GoToPhase(key):
            go_to_phase(play, referee, key, pass_phase)
        case SwapTurns():
            swap_turns(play, referee)
        case LayPin(at, label):
            _lay_pin(play, Pin(at, _written(label, "A marker's label", LONGEST_NAME)))
        case LiftPin(number):
            if number not in range(len(state.pins)):
                raise Refusal("That marker is not on the table.")
            left = SetPins(state.pins[:number] + state.pins[number + 1 :])
            play.tell(None, "Referee takes a marker away", left, outcome=state.pins[number].label)
        case WriteNote(text):
            play.tell(None, "Referee's note", outcome=_written(text, "A note", LONGEST_NOTE))
        case Refresh(name):
            unit = referee.refreshed(state.unit(name))
            play.tell(None, play.state.say(unit, "Referee gives {name} {their} turn back"), Put(unit))
        case RealDice(on):
            play.tell(None, f"Referee {'calls for' if on else 'puts away the'} real dice", SetRealDice(on))


def _written(text: str, what: str, longest: int) -> str:
    """The text on one line. Refuses any that is blank, too long or could not be saved."""
    line = " ".join(text.split())
    if not 0 < len(line) <= longest or len(text) > 2 * longest:
        raise Refusal(f"{what} takes from 1 to {longest} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in line):
        raise Refusal(f"{what} holds a character that can't be shown.")
    return line


def _lay_pin(play: Play, pin: Pin) -> None:
    state, (x, y) = play.state, pin.at
    if not (0 <= x <= state.survey.width and 0 <= y <= state.survey.height):
        raise Refusal("That is no place on the table.")
    if len(state.pins) >= MOST_PINS:
        raise Refusal(f"The table holds at most {MOST_PINS} markers.")
    play.tell(None, "Referee lays a marker", SetPins((*state.pins, pin)), outcome=pin.label)


def _set_hits(play: Play, referee: Referee, unit: Unit, hits: int) -> None:
    most = referee.wounds(play.state, unit).most
    if hits < 0:
        raise Refusal(play.state.say(unit, "{name} {have} no hits marked."))
    if hits > most or not most:
        raise Refusal(f"{words.count(most + 1, 'hit')} would kill. Remove the figure instead.")
    play.tell(
        None, f"Referee marks {words.count(hits, 'hit')} on {unit.name}", Put(referee.wounded(unit, hits))
    )


def _set_terrain(play: Play, referee: Referee, order: SetTerrain) -> None:
    """Nobody may be left on ground that he can't enter."""
    terrain = play.state.setup.terrain
    old, new = set(terrain.pieces), set(order.pieces)
    if not all(is_area(piece.outline, piece.holes) for piece in new - old):
        raise Refusal("A piece of terrain has no proper outline.")
    if not all(0 <= above <= len(order.pieces) for above in order.art_above):
        raise Refusal("The map's art has no such place among the pieces.")
    change = SetPieces(referee.prepared(replace(terrain, pieces=order.pieces)).pieces, order.art_above)
    state = changed(play.state, [change])
    for unit in state.units.values():
        if obstacle := state.field(unit, referee.barred(state.troop(unit))).in_the_way(unit.block):
            what = obstacle_name(state, obstacle)
            raise Refusal(state.say(unit, "{name} can't stand in {}. Move {them} first.", what))
    kinds = sorted({piece.kind for piece in old ^ new} - {Ground.OPEN})
    play.tell(
        None, "Referee changes the terrain", change, outcome=words.listed([*map(str, kinds)]) or "the ground"
    )


def _set_figures(play: Play, referee: Referee, unit: Unit, figures: int) -> None:
    if not 0 <= figures <= MOST_FIGURES:
        raise Refusal(f"A unit holds up to {MOST_FIGURES} figures.")
    state, lost = play.state, unit.figures - figures
    if not figures:
        referee.dismiss(play, [unit])
        play.tell(None, f"Referee removes {unit.name}", Remove(unit.id), cues=[Fell(unit.id, lost)])
        return
    if not referee.formation.has_ranks or state.troop(unit).alone:
        _add_twin(play, referee, unit)
        return
    block = unit.block.reduced(lost) if lost > 0 else replace(unit.block, figures=figures, laps=())
    if obstacle := state.field(unit, referee.barred(state.troop(unit))).in_the_way(block):
        raise Refusal(f"No room for more figures: they would overlap {obstacle_name(state, obstacle)}.")
    changed = replace(unit, block=block, mustered=max(unit.mustered, figures))
    play.tell(None, f"Referee sets {unit.name} to {words.figures(figures)}", Put(changed))


def _add_twin(play: Play, referee: Referee, unit: Unit) -> None:
    """Where each figure is a unit, one more figure is another like it, close by."""
    state, step = play.state, unit.block.depth + 0.25
    number = next(suffix for suffix in count(2) if f"{unit.id}+{suffix}" not in state.units)
    twin = replace(referee.refreshed(unit), hits=0, leader=None, muster_roll=BLANK_ROLL)
    twin = replace(twin, id=f"{unit.id}+{number}", name=f"{unit.name} ({number})")
    field = referee.field(state, twin)
    places = (unit.block.moved(direction(unit.block.pose.heading + turn), step) for turn in (90, 270, 180, 0))
    if (block := next(filter(field.fits, places), None)) is None:
        raise Refusal(f"There is no room beside {unit.name}.")
    play.tell(None, f"Referee adds {twin.name}", Put(twin.on(block)))
    referee.settle(play, twin.id)


def overrule_actions(referee: Referee, state: State, unit: Unit) -> list[Action]:
    again = Action("Act again", Refresh(unit.id), "Gives back this turn's move and attack")
    remove, hits = Action("Remove", SetFigures(unit.id, 0), "Takes it off the table"), []
    marked, most = referee.wounds(state, unit)
    if most:
        hits = [Action("− Hit", SetHits(unit.id, marked - 1)), Action("+ Hit", SetHits(unit.id, marked + 1))]
    if not referee.formation.has_ranks:
        rout = Action("Rout", SetRouted(unit.id, True), "He flees the field")
        return [remove, Action("Another", SetFigures(unit.id, 2)), again, *hits, rout]
    return [
        *placing_actions(state, unit, FreeHand(referee.barred)),
        Action("Rally" if unit.routed else "Rout", SetRouted(unit.id, not unit.routed)),
        Action("− Figure", SetFigures(unit.id, unit.figures - 1)),
        Action("+ Figure", SetFigures(unit.id, unit.figures + 1)),
        again,
        *hits,
        remove,
    ]
