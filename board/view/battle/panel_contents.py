"""What the top bar and the side panel should say, given the battle and what the player has in hand."""

from board.engine.display import Action, PossibleAttack
from board.engine.orders import RealDice
from board.engine.referee_mode import overrule_actions
from board.engine.state import Unit
from board.view.battle.bars import Tool
from board.view.battle.gestures import Gestures
from board.view.battle.panel import Contents
from board.view.battle.previews import Previews


def prospect_for(hand: Gestures, advice: Previews, pointed: Unit | None) -> PossibleAttack | str | None:
    """For the enemy under the pointer, or else the chosen unit's only target."""
    unit = hand.unit
    if (focus := hand.focus) and not hand.controller.view.asking:
        return advice.prospect(focus.order.unit, focus.order.target)
    if unit is None or hand.plan or hand.wielding or not hand.controller.view.clock.turn:
        return None
    if pointed and pointed.side is not unit.side:
        return advice.prospect(unit.id, pointed.id)
    targets = advice.targets(unit.id) if hand.controller.phase.attacks and hand.commands(unit) else []
    return advice.prospect(unit.id, targets[0]) if len(targets) == 1 else None


def contents_for(
    hand: Gestures, advice: Previews, main: Tool, pointed: Unit | None, prospect: PossibleAttack | str | None
) -> Contents:
    controller, view = hand.controller, hand.controller.view
    actions: list[Action] = []
    unit_actions: list[Action] = []
    if hand.refereeing and not view.result:
        actions = [Action(f"Real dice: {'on' if view.real_dice else 'off'}", RealDice(not view.real_dice))]
        unit_actions = overrule_actions(controller.referee, view, hand.unit) if hand.unit else []
    elif (controller.players_turn or controller.watching) and controller.show.state.clock == view.clock:
        actions = advice.actions
        if hand.unit and hand.commands(hand.unit):
            unit_actions = advice.unit_actions(hand.unit.id)
    forecasts = [prospect.forecast] if isinstance(prospect, PossibleAttack) else []
    state = controller.show.state
    if hand.plan and hand.foresight:
        state, forecasts, _ = hand.foresight
        unit_actions = [] if forecasts else unit_actions
    note = prospect if isinstance(prospect, str) else ""
    if len(hand.units) > 1 and not view.asking:
        note = f"{len(hand.units)} chosen. Drag one of them to move them all."
    shown = hand.unit or pointed
    unit = state.units.get(shown.id) if shown else None
    return Contents(main, actions, state, unit, unit_actions, forecasts, note)


def prompt_for(hand: Gestures) -> str:
    secret = any(unit.hidden for unit in hand.units) or (hand.wielding and hand.wielding.power.secret)
    if secret and hand.controller.hot_seat and hand.controller.players_turn:
        return f"{hand.controller.acting.other.label}, look away.  {_next_step(hand)}"
    return _next_step(hand)


def _next_step(hand: Gestures) -> str:
    state = hand.controller.on_show
    side = hand.controller.referee.acting(state)
    if state.result:
        return state.result.reason
    if question := hand.controller.question:
        return "Roll the real dice." if question.roll else f"{question.side.label} must choose."
    if hand.measuring:
        return "Drag on the table to measure.  R puts the ruler away."
    if hand.refereeing:
        return "Referee mode: drag any unit anywhere. The log notes each change."
    if wielding := hand.wielding:
        return f"{wielding.prompt}  Esc puts it down."
    if hand.controller.watching:
        return f"{side.label} picks the order of the fights. Space goes on."
    if hand.controller.is_bot(side):
        return f"The computer is playing {side.label}. Click to skip ahead."
    unit, phase = hand.unit, hand.controller.phase
    if (
        state.clock != hand.controller.view.clock
        or hand.controller.view.asking
        or (hand.controller.show.playing and not phase.drag_rules)
    ):
        return "Click to skip ahead."
    shooting = unit and not phase.attacks and phase.attacks_with(hand.controller.view, unit)
    return (
        "Drag to move, or click an enemy to shoot in mid-move."
        if shooting
        else phase.hint(hand.controller.view, unit)
    )
