"""Referee mode: changes that the players agree on, whatever the rules say. The log records each."""

from itertools import count

from msgspec.structs import replace

from board.engine.display import Action
from board.engine.events import Fell, Put, Remove, SetRealDice
from board.engine.movement.drag import obstacle_name
from board.engine.movement.placing import FreeHand
from board.engine.orders import Overrule, RealDice, Refresh, Refusal, SetFigures, SetRouted, Shift
from board.engine.play import Play
from board.engine.referee import Referee
from board.engine.setting_up import placing_actions
from board.engine.state import State, Unit
from board.limits import MOST_FIGURES
from board.table.geometry import direction
from rules import words


def overrule(play: Play, referee: Referee, order: Overrule) -> None:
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
            if not referee.formation.has_ranks:
                raise Refusal("A single man does not rout. Remove him instead.")
            unit = replace(state.unit(name), routed=routed)
            play.tell(None, f"Referee {'routs' if routed else 'rallies'} {unit.name}", Put(unit))
            referee.settle(play, name)
        case Refresh(name):
            unit = referee.refreshed(state.unit(name))
            play.tell(None, play.state.say(unit, "Referee gives {name} {their} turn back"), Put(unit))
        case RealDice(on):
            play.tell(None, f"Referee {'calls for' if on else 'puts away the'} real dice", SetRealDice(on))


def _set_figures(play: Play, referee: Referee, unit: Unit, figures: int) -> None:
    if not 0 <= figures <= MOST_FIGURES:
        raise Refusal(f"A unit holds up to {MOST_FIGURES} figures.")
    state, lost = play.state, unit.figures - figures
    if not figures:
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
    twin = replace(
        referee.refreshed(unit), id=f"{unit.id}+{number}", name=f"{unit.name} ({number})", hits=0, leader=None
    )
    field = referee.field(state, twin)
    places = (unit.block.moved(direction(unit.block.pose.heading + turn), step) for turn in (90, 270, 180, 0))
    if (block := next(filter(field.fits, places), None)) is None:
        raise Refusal(f"There is no room beside {unit.name}.")
    play.tell(None, f"Referee adds {twin.name}", Put(twin.on(block)))
    referee.settle(play, twin.id)


def overrule_actions(referee: Referee, state: State, unit: Unit) -> list[Action]:
    again = Action("Act again", Refresh(unit.id), "Gives back this turn's move and attack")
    if not referee.formation.has_ranks:
        return [Action("Remove", SetFigures(unit.id, 0)), Action("Another", SetFigures(unit.id, 2)), again]
    return [
        *placing_actions(state, unit, FreeHand(referee.barred)),
        Action("Rally" if unit.routed else "Rout", SetRouted(unit.id, not unit.routed)),
        Action("− Figure", SetFigures(unit.id, unit.figures - 1)),
        Action("+ Figure", SetFigures(unit.id, unit.figures + 1)),
        again,
    ]
