"""Saying in a line why a move was chosen, from what it changes on the sketch."""

from board.bot.judgement import Judgement
from board.bot.options import Option
from board.bot.sketch import Piece
from board.table.block import Arc
from board.table.terrain import Ground
from rules import words

COVER = {Ground.HILL: "the hill", Ground.WOODS: "the woods"}
DECOY = 0.05
"""The share of its worth that a unit must spare its friends for that to be its reason."""


def why_move(judgement: Judgement, start: Piece, option: Option) -> str:
    """The judgement must be attending to the unit. The line reads the same for one man as for many."""
    return f"{start.name}: {_attack(judgement, start, option) or _placing(judgement, start, option)}"


def _attack(judgement: Judgement, start: Piece, option: Option) -> str:
    target, assault = option.target, option.assault
    if not (target and assault):
        return ""
    others = judgement.parties.get(target.id, [])
    _, lost, taken = judgement.melees.trade(target, [*others, (option.piece, assault)])
    side = {Arc.FRONT: "", Arc.REAR: "the rear of "}.get(assault.arc, "the flank of ")
    verb = "go round to" if option.steps else "charge" if assault.charge else "attack"
    if assault.force.files != start.force.files:
        return f"form {assault.force.files} wide, to bring more against {side}{target.name}"
    if others:
        return f"{verb} {side}{target.name}, to help {others[0][0].name}"
    if target.force.routed:
        return f"{verb} {target.name} before they can rally"
    dealt, cost = (round(it) for it in (lost * target.worth, taken[-1] * start.worth))
    if dealt < cost and judgement.reply.menace.get(target.id, 0.0) > 0:
        return f"{verb} {side}{target.name}, to forestall the enemy's attack"
    trade = "an even fight" if dealt == cost else f"to win about {words.count(dealt, 'point')} for {cost}"
    return f"{verb} {side}{target.name}, {trade}"


def _placing(judgement: Judgement, start: Piece, option: Option) -> str:
    piece, sketch, errands = option.piece, judgement.sketch, judgement.errands
    target = judgement.best_shot(option)[1]
    (before, menace), (after, feared) = map(judgement.reply.danger, (start, piece))
    stays = piece is start
    if target:
        return f"{'stand' if stays else 'move'} to shoot at {target.name}"
    if menace and before > 0 and after < before / 2 and feared is not menace:
        return (
            f"take to {COVER[piece.ground]}, against {menace.name}"
            if piece.ground in COVER
            else (f"get out of the reach of {menace.name}")
        )
    for enemy, friend, worth in judgement.lanes:
        if worth > 0 and sketch.in_the_way(enemy, friend, [piece], 0.0):
            return f"screen {friend.name} from {enemy.name}"
    if feared and after < min(0.0, before) - DECOY * piece.worth:
        return f"draw {feared.name} away from the rest"
    if (found := errands.objective_for(piece)) and errands.post(piece) >= errands.post(start):
        return f"{'make for' if found[1] else 'hold'} {found[0].name}"
    quarry = judgement.prospects.best(piece)[1]
    if quarry is None:
        return "search for the enemy"
    link = sketch.link(piece, quarry)
    if stays:
        return f"wait for {quarry.name} to come on"
    if link.gap > sketch.link(start, quarry).gap + 1 and link.arc is sketch.link(start, quarry).arc:
        return f"give ground before {(menace or quarry).name}"
    if piece.troupe.range and link.turns_to_shoot <= link.turns:
        return f"find a shot at {quarry.name}"
    if link.arc is not Arc.FRONT:
        return f"work round the {'rear' if link.arc is Arc.REAR else 'flank'} of {quarry.name}"
    if link.turns <= 1:
        return f"be ready to attack {quarry.name}"
    return f"close on {quarry.name}" + ", by way of " * (piece.ground in COVER) + COVER.get(piece.ground, "")
