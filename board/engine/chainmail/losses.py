"""Taking figures and units off the table, the loss test, and the fall of a commander or an army."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from board.engine.chainmail.going import barred
from board.engine.chainmail.marks import Mark
from board.engine.chainmail.situation import body_of, historical, troops_of
from board.engine.engagements import after_losses, close_up, release, sides_engaged
from board.engine.events import Cue, Fell, Put, Remove
from board.engine.play import Play
from board.engine.state import Result, State, Unit
from board.table.block import Arc
from board.table.sides import Side
from rules import words
from rules.chainmail import morale
from rules.chainmail.morale import Strain
from rules.chainmail.numbers import NUMBERS
from rules.pools import Modifier


def present(play: Play, names: Iterable[str]) -> Iterable[Unit]:
    """Each unit as it is when its turn comes, if it is still on the table by then."""
    return (play[name] for name in list(names) if name in play.state.units)


def remove(play: Play, unit: Unit, headline: str, outcome: str = "", cues: Sequence[Cue] = ()) -> None:
    play.tell(
        unit.side, headline, Remove(unit.id), outcome=outcome, cues=[*cues, Fell(unit.id, unit.figures)]
    )
    if unit.count(Mark.COMMANDER):
        fallen = play.state.marker(Mark.FALLEN)
        play.mark(Mark.FALLEN, about=f"{fallen.about if fallen else ''} {unit.side}")
    release(play, barred)


def hit(unit: Unit, killed: int) -> Put:
    """The dead stay on the table until everyone who acts at the same moment has done so."""
    return Put(replace(unit, hits=min(unit.figures, unit.hits + killed)))


def take_off_dead(play: Play, names: Iterable[str], aloud: bool = False) -> None:
    hurt = [name for name in names if name in play.state.units and play[name].hits]
    for unit in present(play, hurt):
        if unit.hits == unit.figures:
            remove(play, unit, f"{unit.name} are wiped out")
        else:
            left = replace(after_losses(play.state, unit, unit.hits), hits=0, lost=0)
            headline = f"{unit.name} lose {words.figures(unit.hits)}" if aloud else ""
            play.tell(unit.side, headline, Put(left), cues=[Fell(unit.id, unit.hits)])
    for name in hurt:
        close_up(play, name, barred)


def _surrounded(state: State, unit: Unit) -> bool:
    sides = sides_engaged(state, unit)
    return {Arc.FRONT, Arc.REAR} <= sides or {Arc.LEFT, Arc.RIGHT} <= sides


def give_way(play: Play, unit: Unit, headline: str) -> None:
    """What comes of failing a loss test."""
    fate = "they break, and leave the field!"
    if _surrounded(play.state, unit):
        fate = (
            "they die where they stand!" if historical(play.state, unit, "religious") else "they surrender!"
        )
    remove(play, unit, headline, fate)


def take_loss_test(play: Play, unit: Unit) -> None:
    body = body_of(play.state, unit)
    lost = f"{unit.mustered - unit.figures} of {unit.mustered} lost"
    if morale.strain(body) is Strain.REMOVAL:
        give_way(play, unit, f"{unit.name} can bear no more: {lost}")
    elif morale.strain(body) is Strain.TEST:
        headline = f"{unit.name} take the loss test: {lost}"
        if play.run(morale.loss_test(body)):
            outcome = f"they hold until {morale.loss_line(body._replace(tested=True))} are lost"
            play.tell(unit.side, headline, Put(unit.marked(Mark.TESTED)), outcome=outcome)
        else:
            give_way(play, unit, headline)


def settle_fire(play: Play, names: Sequence[str], aloud: bool = False) -> None:
    hurt = [unit.id for unit in present(play, names) if unit.hits]
    take_off_dead(play, hurt, aloud)
    for unit in present(play, hurt):
        take_loss_test(play, unit)


def aftermath(play: Play) -> None:
    """Tests an army whose commander has fallen, and ends the battle if a side has nobody left to fight."""
    if fallen := play.state.marker(Mark.FALLEN):
        play.mark(Mark.FALLEN, 0)
        for side in map(Side, fallen.about.split()):
            _mourn(play, side)
    state = play.state
    left = [side for side in Side if any(not troops_of(state, it).has("wagon") for it in state.army(side))]
    if len(left) < len(Side) and not state.result:
        beaten = f"{left[0].other.label} has no" if left else "Neither side has any"
        play.declare(Result(left[0] if left else None, "victory", f"{beaten} troops left on the field."))


def _mourn(play: Play, side: Side) -> None:
    play.tell(side, f"{side.label}'s commander is lost", outcome="the whole army takes the loss test")
    shock = Modifier("Commander lost", NUMBERS.commander_lost)
    for unit in present(play, (unit.id for unit in play.state.army(side))):
        headline = f"{unit.name} hear of his fall"
        if play.run(morale.loss_test(body_of(play.state, unit), "the commander's fall", shock)):
            play.tell(side, headline, outcome="they hold")
        else:
            give_way(play, unit, headline)
