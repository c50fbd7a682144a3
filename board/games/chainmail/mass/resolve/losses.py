"""Taking figures and units off the table, the loss test, and the fall of a commander or an army."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from board.engine.events import Cue, Fell, Put, Remove
from board.engine.movement.engagements import after_losses, close_up, release, sides_engaged
from board.engine.play import Play
from board.engine.state import Result, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.ground_costs import barred
from board.games.chainmail.mass.captives import captor_of, escape, hold, see_to_prisoners
from board.games.chainmail.queries import body_of, historical, life_per_hit, standing, troops_of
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


def fall_of(unit: Unit, slain: bool = False) -> list[Fell]:
    """With anyone whom it carries."""
    return [Fell(other.id, other.figures, slain) for other in (unit, unit.leader) if other]


def remove(
    play: Play,
    unit: Unit,
    headline: str,
    outcome: str = "",
    cues: Sequence[Cue] = (),
    slain: bool = False,
    fallen: Sequence[Fell] = (),
) -> None:
    """`fallen` is for figures that neither simply flee nor are `slain`."""
    cues = [*cues, *(fallen or fall_of(unit, slain))]
    play.tell(unit.side, headline, Remove(unit.id), outcome=outcome, cues=cues)
    if unit.get(counters.COMMANDER):
        play.set(counters.FALLEN, (*play.state.get(counters.FALLEN), unit.side))
    release(play, barred)
    if unit.has(counters.PRISONERS):
        escape(play, unit)


def surrender(play: Play, unit: Unit, headline: str, outcome: str = "", cues: Sequence[Cue] = ()) -> None:
    """Where prisoners are played, every figure is handed over."""
    if (captor := captor_of(play.state, unit)) is None:
        remove(play, unit, headline, outcome, cues)
        return
    captor, fell, said = hold(play.state, captor, unit, unit.figures)
    play.put(captor)
    remove(
        play,
        unit,
        headline,
        ": ".join(filter(None, (outcome.rstrip("!"), said))),
        cues,
        fallen=[fell, *fall_of(unit)[1:]],
    )


def hit(unit: Unit, killed: int) -> Put:
    """The dead stay on the table until everyone who acts at the same moment has done so."""
    hits = unit.get(counters.LIFE) if killed and unit.get(counters.LIFE) else unit.hits + killed
    return Put(replace(unit, hits=min(unit.get(counters.LIFE) or unit.figures, hits)))


def hurt(state: State, unit: Unit, hits: int) -> Put:
    """As `hit`, for a figure that may take several hits to kill."""
    troops, life = troops_of(state, unit), unit.get(counters.LIFE)
    if life:
        return Put(replace(unit, hits=min(life, unit.hits + hits * life_per_hit(state, unit))))
    killed, wounds = divmod(unit.get(counters.WOUNDS) + hits, troops.hits_to_kill)
    return hit(unit.set(counters.WOUNDS, wounds), killed)


def forget_hits(play: Play, names: Iterable[str]) -> None:
    """After a round or a phase of shooting, for those who die only of many hits at once."""
    if play.state.setup.has_creatures:
        for unit in present(play, names):
            if troops_of(play.state, unit).creature_traits.hit_rule == "simultaneous" and standing(unit):
                play.put(replace(unit, hits=0) if unit.get(counters.LIFE) else unit.without(counters.WOUNDS))


def take_off_dead(play: Play, names: Sequence[str], aloud: bool = False) -> None:
    struck = [name for name in names if name in play.state.units and play[name].hits]
    for unit in present(play, struck):
        if unit.hits == unit.figures:
            remove(
                play,
                unit,
                play.state.say(
                    unit, "{name} {are} {}", "slain" if troops_of(play.state, unit).alone else "wiped out"
                ),
                slain=True,
            )
        else:
            left = replace(after_losses(play.state, unit, unit.hits), hits=0, lost=0)
            headline = play.state.say(unit, "{name} {lose} {}", words.figures(unit.hits)) if aloud else ""
            play.tell(unit.side, headline, Put(left), cues=[Fell(unit.id, unit.hits, slain=True)])
    for name in struck:
        close_up(play, name, barred)
    forget_hits(play, names)


def _surrounded(state: State, unit: Unit) -> bool:
    sides = sides_engaged(state, unit)
    return {Arc.FRONT, Arc.REAR} <= sides or {Arc.LEFT, Arc.RIGHT} <= sides


def give_way(play: Play, unit: Unit, headline: str) -> None:
    """What comes of failing a loss test."""
    if not _surrounded(play.state, unit):
        remove(play, unit, headline, play.state.say(unit, "{they} {break}, and {leave} the field!"))
    elif historical(play.state, unit, "religious"):
        remove(play, unit, headline, play.state.say(unit, "{they} {die} where {they} {stand}!"), slain=True)
    else:
        surrender(play, unit, headline, play.state.say(unit, "{they} {surrender}!"))


def take_loss_test(play: Play, unit: Unit) -> None:
    body = body_of(play.state, unit)
    lost = f"{unit.mustered - unit.figures} of {unit.mustered} lost"
    if morale.strain(body) is Strain.REMOVAL:
        give_way(play, unit, f"{unit.name} can bear no more: {lost}")
    elif morale.strain(body) is Strain.TEST:
        headline = play.state.say(unit, "{name} {take} the loss test: {}", lost)
        if play.run(morale.loss_test(body)):
            outcome = play.state.say(
                unit, "{they} {hold} until {} are lost", morale.loss_line(body._replace(tested=True))
            )
            play.tell(unit.side, headline, Put(unit.set(counters.TESTED, True)), outcome=outcome)
        else:
            give_way(play, unit, headline)


def settle_fire(play: Play, names: Sequence[str], aloud: bool = False) -> None:
    struck = [unit.id for unit in present(play, names) if unit.hits]
    take_off_dead(play, names, aloud)
    for unit in present(play, struck):
        take_loss_test(play, unit)


def holds_the_field(state: State, unit: Unit) -> bool:
    """Whether a side that has only this unit left is still in the battle."""
    troops = troops_of(state, unit)
    return not (troops.has("wagon") or troops.creature_traits.has("conjured") or unit.phantom)


def sides_left(state: State) -> list[Side]:
    """The sides that are still in the battle."""
    return [
        side
        for side in Side
        if state.has_troops_unseen(side) or any(holds_the_field(state, unit) for unit in state.army(side))
    ]


def aftermath(play: Play) -> None:
    """Tests an army whose commander has fallen, and ends the battle if a side has nobody left to fight."""
    if fallen := play.state.get(counters.FALLEN):
        play.set(counters.FALLEN, ())
        for side in fallen:
            _mourn(play, side)
    see_to_prisoners(play)
    state = play.state
    left = sides_left(state)
    if len(left) < len(Side) and not state.result:
        beaten = f"{left[0].other.label} has no" if left else "Neither side has any"
        play.declare(Result(left[0] if left else None, "victory", f"{beaten} troops left on the field."))


def _mourn(play: Play, side: Side) -> None:
    play.tell(side, f"{side.label}'s commander is lost", outcome="the whole army takes the loss test")
    shock = Modifier("Commander lost", NUMBERS.commander_lost)
    for unit in present(
        play,
        (
            other.id
            for other in play.state.army(side)
            if not troops_of(play.state, other).creature_traits.fantastic
        ),
    ):
        headline = play.state.say(unit, "{name} {hear} of his fall")
        if play.run(morale.loss_test(body_of(play.state, unit), "the commander's fall", shock)):
            play.tell(side, headline, outcome=play.state.say(unit, "{they} {hold}"))
        else:
            give_way(play, unit, headline)
