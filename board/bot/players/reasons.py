"""Saying in a line why a move was chosen, from what it changes on the rough position."""

from board.bot.model.position import PlacedUnit
from board.bot.moves.options import MoveOption
from board.bot.scoring.score import MoveScorer
from board.table.block import Arc
from board.table.terrain import Ground
from rules import words

COVER = {Ground.HILL: "the hill", Ground.WOODS: "the woods"}
DECOY = 0.05
"""The share of its worth that a unit must spare its friends for that to be its reason."""


def why_move(scorer: MoveScorer, start: PlacedUnit, option: MoveOption) -> str:
    """The scorer must be focused on the unit. The line reads the same for one man as for many."""
    return f"{start.name}: {_attack(scorer, start, option) or _placing(scorer, start, option)}"


def _attack(scorer: MoveScorer, start: PlacedUnit, option: MoveOption) -> str:
    target, assault = option.target, option.assault
    if not (target and assault):
        return ""
    others = scorer.parties.get(target.id, [])
    _, lost, taken = scorer.melees.trade(target, [*others, (option.piece, assault)])
    side = {Arc.FRONT: "", Arc.REAR: "the rear of "}.get(assault.arc, "the flank of ")
    verb = "go round to" if option.steps else "charge" if assault.charge else "attack"
    if assault.force.files != start.force.files:
        return f"form {assault.force.files} wide, to bring more against {side}{target.name}"
    if others:
        return f"{verb} {side}{target.name}, to help {others[0][0].name}"
    if target.force.routed:
        return f"{verb} {target.name} before they can rally"
    dealt, cost = (round(points) for points in (lost * target.worth, taken[-1] * start.worth))
    if dealt < cost and scorer.reply.menace.get(target.id, 0.0) > 0:
        return f"{verb} {side}{target.name}, to forestall the enemy's attack"
    trade = "an even fight" if dealt == cost else f"to win about {words.count(dealt, 'point')} for {cost}"
    return f"{verb} {side}{target.name}, {trade}"


def _placing(scorer: MoveScorer, start: PlacedUnit, option: MoveOption) -> str:
    piece, position, objective_score = option.piece, scorer.position, scorer.objective_score
    target = scorer.best_shot(option)[1]
    (before, menace), (after, feared) = map(scorer.reply.danger, (start, piece))
    stays = piece is start
    if target:
        return f"{'stand' if stays else 'move'} to shoot at {target.name}"
    if menace and before > 0 and after < before / 2 and feared is not menace:
        if piece.ground in COVER:
            return f"take to {COVER[piece.ground]}, against {menace.name}"
        return f"get out of the reach of {menace.name}"
    for enemy, friend, worth in scorer.lanes:
        if worth > 0 and position.in_the_way(enemy, friend, [piece], 0.0):
            return f"screen {friend.name} from {enemy.name}"
    if feared and after < min(0.0, before) - DECOY * piece.worth:
        return f"draw {feared.name} away from the rest"
    found = objective_score.objective_for(piece)
    if found and objective_score.place_share(piece) >= objective_score.place_share(start):
        objective, inches = found
        if objective.unit and objective.side is not position.side:
            return f"guard {objective.name}"
        return f"{'hold' if objective.kind == 'hold' and not inches else 'make for'} {objective.name}"
    goal = scorer.route.goal if scorer.route else None
    quarry = (goal and goal.quarry) or next(iter(scorer.enemies), None)
    if quarry is None:
        return "search for the enemy"
    link = position.link(piece, quarry)
    if stays:
        return f"wait for {quarry.name} to come on"
    if goal and goal.side and goal.side is not Arc.FRONT:
        return f"work round the {'rear' if goal.side is Arc.REAR else 'flank'} of {quarry.name}"
    if goal and not goal.side:
        return f"find a shot at {quarry.name}"
    if link.gap > position.link(start, quarry).gap + 1 and link.arc is position.link(start, quarry).arc:
        return f"give ground before {(menace or quarry).name}"
    if link.turns <= 1:
        return f"be ready to attack {quarry.name}"
    if piece.ground in COVER:
        return f"close on {quarry.name}, by way of {COVER[piece.ground]}"
    return f"close on {quarry.name}"
