"""At 1:1, what a fight at a ladder or a drawbridge changes, and what comes of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.assault.crews import present, ridden_by
from board.engine.assault.pieces import SiegePiece
from board.engine.assault.wall_faces import step_off
from board.engine.events import Assaulted, Marched, Put, PutPiece
from board.engine.games import referee_of
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail.man.measure.pairing import part
from board.games.chainmail.man.resolve.wounds import befall
from rules.man.first_blow import Bout
from rules.man.strokes import Fate
from rules.siege.assault import ASSAULT, push_off


def over_the_wall(state: State, bout: Bout) -> Bout:
    """They fight face to face. The man above a ladder strikes first, and at a drawbridge neither is above."""
    piece = next(filter(None, (ridden_by(state, state.units[man.id]) for man in bout.men)), None)
    if piece is None:
        return bout
    one, other = (man._replace(above=man.above and piece.is_raised) for man in bout.men)
    return bout._replace(
        men=(one, other), quarters=("front", "front"), charged=False, on_ladder=piece.is_raised
    )


def after_blows(play: Play, before: State, names: Sequence[str]) -> None:
    """A climber who has just killed takes his man's place. If he has died, his ladder may be pushed off."""
    for man in present(before, names) if before.equipment else ():
        piece, foes = ridden_by(before, man), [foe for foe in before.foes(man) if foe.id in names]
        if not (piece and foes and piece.id in play.state.equipment):
            continue
        slain = [foe for foe in foes if foe.id not in play.state.units]
        if man.id in play.state.units and slain:
            _take_his_place(play, play[man.id], slain[0], piece)
        elif man.id not in play.state.units and piece.is_raised and len(slain) < len(foes):
            _push_off(play, next(foe for foe in foes if foe not in slain), play.state.equipment[piece.id])


def _take_his_place(play: Play, man: Unit, slain: Unit, piece: SiegePiece) -> None:
    state = play.state
    vacant = man.block.at(slain.block.pose.shifted(0, -slain.block.depth, 180))
    fits = referee_of(state).field(state, man).fits(vacant)
    if block := vacant if fits else step_off(state, man, piece):
        left = PutPiece(state.equipment[piece.id].without([man.id]))
        cues = [Marched(man.id, (man.block.pose, block.pose))]
        play.tell(man.side, f"{man.name} gains the wall", left, Put(man.on(block)), cues=cues)
        part(play)


def _push_off(play: Play, defender: Unit, ladder: SiegePiece) -> None:
    headline = f"{defender.name} tries to push the ladder off"
    if not play.run(push_off(defender.id)):
        play.tell(defender.side, headline, outcome="it holds")
        return
    down = PutPiece(replace(ladder, against="", climbers=(), since=play.state.clock.turn))
    play.tell(defender.side, headline, down, outcome="over it goes!", cues=[Assaulted("topple", ladder.pose)])
    fates = Fate(dead=True), Fate(stunned=ASSAULT.topple_stun)
    if below := present(play.state, ladder.climbers):
        befall(play, defender.side, "The ladder falls", zip(below, fates, strict=False), [])
