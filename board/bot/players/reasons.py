"""Saying in a line why a move was chosen, from how its features differ from those of standing still."""

from board.bot.moves.choices import BY_ROUTE, STAND, Choices
from board.bot.simulator.boxes import FRONT, REAR
from board.bot.simulator.feature_names import Features
from board.bot.simulator.records import Candidate
from board.engine.state import Unit
from rules import words

MARKED = 0.05
"""A feature must change by so much to be a reason."""


def why_move(choices: Choices, number: int) -> str:
    """The line reads the same for one man as for many."""
    move, found = choices.move(number), choices.features(number)
    target = choices.unit_at(move.target)
    why = _attack(choices, move, found, target) if target else _placing(choices, move, found)
    return f"{choices.unit.name}: {why}"


def _side_words(side: int) -> str:
    return "" if side == FRONT else "the rear of " if side == REAR else "the flank of "


def _attack(choices: Choices, move: Candidate, found: Features, target: Unit) -> str:
    side = move.side if found.on_flank or found.on_rear else FRONT
    view, whom = choices.simulation.view, _side_words(side) + target.name
    verb = "go round to" if move.goes_round else "charge" if move.charge else "attack"
    if found.widens:
        return f"form {move.files} wide, to bring more against {whom}"
    if friends := view.foes(target):
        return f"{verb} {whom}, to help {friends[0].name}"
    if target.routed:
        return f"{verb} {target.name} before they can rally"
    if found.scares > 0.5:
        return f"{verb} {whom}, with {words.percent(found.scares)} to put them to flight"
    dealt, cost = (
        round(share * view.troop(unit).price(unit.figures))
        for share, unit in ((found.harm_dealt, target), (found.harm_taken, choices.unit))
    )
    if dealt > cost:
        return f"{verb} {whom}, to win about {words.count(dealt, 'point')} for {cost} in the first round"
    if found.followed > 0.2:
        return f"{verb} {whom}, with friends to follow"
    if found.forestalls > MARKED:
        return f"{verb} {whom}, to forestall the enemy's attack"
    return f"{verb} {whom}, {'an even fight' if dealt == cost else 'to bring on the fight'}"


def _danger(found: Features) -> float:
    return found.charge_harm + found.standing_fire


def _placing(choices: Choices, move: Candidate, found: Features) -> str:
    unit, view, before = choices.unit, choices.simulation.view, choices.features(STAND)
    if move.files > unit.block.files and move.face == FRONT:
        return f"form {move.files} wide, so that more can shoot"
    if mark := choices.unit_at(move.mark):
        if found.parting_shot > 0.5:
            return f"a parting shot at {mark.name}"
        if found.stays:
            return f"turn to shoot at {mark.name}"
        return f"move to shoot at {mark.name}" if view.troop(unit).range else f"move to strike at {mark.name}"
    if foes := view.foes(unit):
        return f"break off from {foes[0].name}"
    feared = choices.unit_at(choices.move(STAND).feared)
    if feared and _danger(found) < _danger(before) - MARKED:
        if found.sheltered > before.sheltered:
            return f"take to rough ground, against {feared.name}"
        if _danger(found) < _danger(before) / 2:
            return f"get out of the reach of {feared.name}"
    if (friend := choices.unit_at(move.screened)) and (chaser := choices.unit_at(move.chaser)):
        return f"screen {friend.name} from {chaser.name}"
    if (errand := choices.simulation.errands.get(unit.id)) and found.errand >= before.errand:
        return errand.why
    quarry = choices.unit_at(move.quarry) or choices.unit_at(choices.focus.quarry)
    if quarry is None:
        return "search for the enemy"
    if move.face == BY_ROUTE and found.progress < MARKED:
        return f"find a way round to {quarry.name}"
    if found.flanks > before.flanks + MARKED and move.quarry_side != FRONT:
        return f"work round {_side_words(move.quarry_side)}{quarry.name}"
    if found.next_shot_points:
        return f"be ready to shoot at {quarry.name}"
    if found.reaches > 0.3:
        return f"be ready to attack {quarry.name}"
    if abs(found.gap - before.gap) < MARKED / 2 and found.facing > before.facing + MARKED:
        return f"turn to face {quarry.name}"
    if found.progress < MARKED and found.friends_near > before.friends_near + MARKED:
        return "close up with the rest"
    if found.progress < -MARKED:
        return f"give ground before {(feared or quarry).name}"
    return f"{'find a shot at' if view.troop(unit).range else 'close on'} {quarry.name}"
