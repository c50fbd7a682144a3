"""What the top bar and the side panel should say, given the battle and the player's selection."""

from functools import partial

from board.engine.display import Action, PossibleAttack
from board.engine.movement.drag import DRESS
from board.engine.orders import RealDice
from board.engine.referee_mode import overrule_actions
from board.engine.state import Unit
from board.engine.written_orders import WritingPhase
from board.view.battle.bars import ToolButton
from board.view.battle.gestures import Gestures
from board.view.battle.panel import PanelContents
from board.view.battle.previews import Previews
from rules import words


def prospect_for(gestures: Gestures, previews: Previews, pointed: Unit | None) -> PossibleAttack | str | None:
    """The attack on the enemy under the pointer, or on the only target; or why there is none."""
    unit = gestures.unit
    if (focus := gestures.focus) and not gestures.controller.view.asking:
        return previews.prospect(focus.order.unit, focus.order.target)
    if menu := gestures.attack_menu:
        option = menu.rows.get(gestures.pointed_button) or next(iter(menu.rows.values()))
        return PossibleAttack(option.forecast) if option.forecast else None
    if unit is None or gestures.plan or gestures.aimed_power or not gestures.controller.view.clock.turn:
        return None
    if pointed and pointed.side is not unit.side:
        return _prospect_against(gestures, previews, unit, pointed)
    targets = (
        previews.targets(unit.id) if gestures.controller.phase.attacks and gestures.commands(unit) else []
    )
    return previews.prospect(unit.id, targets[0]) if len(targets) == 1 else None


def _prospect_against(
    gestures: Gestures, previews: Previews, unit: Unit, enemy: Unit
) -> PossibleAttack | str:
    """The unit's ordinary attack, unless only a power of its own could hurt the enemy."""
    attacking = previews.phase.attacks and gestures.commands(unit)
    options = previews.attack_options(unit.id, enemy.id) if attacking else []
    if not options or options[0].power is None:
        return previews.prospect(unit.id, enemy.id)
    if len(options) == 1 and options[0].forecast:
        return PossibleAttack(options[0].forecast)
    return f"Click {enemy.name} to use {words.listed([option.label for option in options], 'or')}."


def contents_for(
    gestures: Gestures,
    previews: Previews,
    main: ToolButton,
    pointed: Unit | None,
    prospect: PossibleAttack | str | None,
) -> PanelContents:
    controller, view = gestures.controller, gestures.controller.view
    actions: list[Action] = []
    unit_actions: list[Action] = []
    if gestures.refereeing and not view.result:
        actions = [Action(f"Real dice: {'on' if view.real_dice else 'off'}", RealDice(not view.real_dice))]
        unit_actions = overrule_actions(controller.referee, view, gestures.unit) if gestures.unit else []
    elif (controller.players_turn or controller.watching) and controller.playback.state.clock == view.clock:
        actions = previews.actions
        if gestures.unit and gestures.commands(gestures.unit):
            unit_actions = previews.unit_actions(gestures.unit.id)
    forecasts = [prospect.forecast] if isinstance(prospect, PossibleAttack) else []
    state = controller.playback.state
    if gestures.plan and gestures.drag_preview:
        state, forecasts = gestures.drag_preview.state, gestures.drag_preview.forecasts
        unit_actions = [] if forecasts else unit_actions
    note = prospect if isinstance(prospect, str) else ""
    if len(gestures.units) > 1 and not view.asking:
        note = f"{len(gestures.units)} chosen. Drag one of them to move them all."
        if gestures.line.outline:
            note = f"A line of {len(gestures.units)} units. Ctrl+click one to leave it out."
        elif staying := gestures.line.staying:
            who = staying[0].name if len(staying) == 1 else f"{len(staying)} of them"
            note = f"{len(gestures.units)} chosen. {who} can't move, and would be left behind."
    if gestures.summing:
        note = "Working out the odds…"
    shown = gestures.unit or pointed
    unit = state.units.get(shown.id) if shown else None
    return PanelContents(
        main, actions, state, unit, unit_actions, forecasts, note, line_tools=_line_tools(gestures)
    )


def _line_tools(gestures: Gestures) -> list[ToolButton]:
    plan = gestures.line.dressing
    if plan is None:
        return []
    if plan.order is None:
        return [ToolButton(DRESS, None, plan.warning)]
    cost = plan.note.removeprefix(DRESS)
    return [
        ToolButton(DRESS, partial(gestures.controller.give, plan.order), f"One front and one facing{cost}")
    ]


def prompt_for(gestures: Gestures) -> str:
    """The top bar's instruction to the player."""
    secret = any(unit.hidden for unit in gestures.units) or (
        gestures.aimed_power and gestures.aimed_power.power.secret
    )
    if secret and gestures.controller.hot_seat and gestures.controller.players_turn:
        return f"{gestures.controller.acting.other.label}, look away.  {_next_step(gestures)}"
    return _next_step(gestures)


def _next_step(gestures: Gestures) -> str:
    state = gestures.controller.shown_state
    side = gestures.controller.referee.acting(state)
    if state.result:
        return state.result.reason
    if question := gestures.controller.question:
        if question.roll:
            return "Roll the real dice."
        if gestures.controller.is_bot(question.side):
            return f"{question.side.label} must choose."
        return f"{question.side.label} must answer the question on the table."
    if gestures.controller.players_turn and gestures.controller.waits_only_for_show:
        return "Nothing to do here. The phase waits so that the enemy can't tell."
    if gestures.measuring:
        return "Drag on the table to measure.  R puts the ruler away."
    if gestures.refereeing:
        return "Referee mode: drag any unit anywhere. The log notes each change."
    if aimed_power := gestures.aimed_power:
        return f"{aimed_power.prompt}  Esc puts it down."
    if gestures.attack_menu:
        return "Choose how to attack, or click elsewhere."
    shown = gestures.controller.referee.phase(state)
    if shown.shown_side(state) is None:
        return "Both sides carry out their orders.  Click to skip ahead."
    if isinstance(shown, WritingPhase) and gestures.controller.is_bot(side):
        return f"The computer is writing {side.label}'s orders."
    if gestures.controller.watching:
        return f"{side.label} picks the order of the fights. Space goes on."
    if gestures.controller.is_bot(side):
        return f"The computer is playing {side.label}. Click to skip ahead."
    unit, phase = gestures.unit, gestures.controller.phase
    if (
        state.clock != gestures.controller.view.clock
        or gestures.controller.view.asking
        or (gestures.controller.playback.playing and not phase.drag_rules)
    ):
        return "Click to skip ahead."
    if gestures.takes_waypoints:
        return "W or the middle button sets a waypoint. Shift stops the snapping."
    if gestures.line.outline:
        return "Drag the line to move it, or a handle at either end to wheel it."
    shooting = unit and not phase.attacks and phase.attacks_with(gestures.controller.view, unit)
    if shooting and not gestures.controller.writing:
        return "Drag to move, or click an enemy to shoot in mid-move."
    if phase.attacks and not gestures.controller.previews.ready:
        return "Nothing can attack. The phase waits only so that the enemy can't tell."
    hint = phase.hint(gestures.controller.view, unit)
    if hint == phase.prompt and gestures.line.is_part_of_one:
        return "Drag it where it should go. A double click chooses its whole line."
    return hint
