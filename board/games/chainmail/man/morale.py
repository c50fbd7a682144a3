"""Morale at 1:1: an army's checks for its dead, and a man's against a charging horse."""

from collections.abc import Sequence

from board.engine.events import Fell, Marched, Put, Remove
from board.engine.movement.drag import obstacle_name
from board.engine.play import Play
from board.engine.state import Engagement, Result, State, Unit
from board.games.chainmail import counters
from board.games.chainmail.ground_costs import pace_for
from board.games.chainmail.man.queries import (
    as_man,
    field_of,
    gear_of,
    is_stunned,
    off_the_nose,
    so_many,
)
from board.games.chainmail.mass.resolve.losses import holds_the_field, sides_left
from board.games.chainmail.queries import attacks_in, body_of
from board.table.geometry import bearing, direction
from board.table.march import glide
from board.table.obstacles import EDGE
from board.table.slipping import along_edge
from board.table.walk import walk_legs
from rules import words
from rules.chainmail import morale
from rules.chainmail.body import Body
from rules.chainmail.melee import Edge
from rules.chainmail.numbers import NUMBERS as MASS
from rules.man.strokes import named
from rules.man.tables import NUMBERS


def _bands(state: State) -> dict[str, list[Unit]]:
    """The men who count their dead together, under a key for the table's counters."""
    bands: dict[str, list[Unit]] = {}
    for unit in (other for other in state.units.values() if holds_the_field(state, other)):
        by_unit = state.setup.options["man_morale"] == "by_unit"
        bands.setdefault(f"{unit.side} {unit.group or unit.id}" if by_unit else unit.side, []).append(unit)
    return bands


def call_the_roll(play: Play) -> None:
    for band, men in _bands(play.state).items():
        play.set(counters.BAND_MUSTERED.of(band), len(men))


def add_to_the_roll(play: Play, men: Sequence[Unit]) -> None:
    """Men who come on late count among those mustered from then on."""
    for band, count in _by_band(play.state, men):
        mustered = counters.BAND_MUSTERED.of(band)
        play.set(mustered, play.state.get(mustered) + count)


def strike_off_the_roll(play: Play, men: Sequence[Unit]) -> None:
    """Men who march off are counted with those who fled, as gone but not dead."""
    for band, count in _by_band(play.state, men):
        fled = counters.BAND_FLED.of(band)
        play.set(fled, play.state.get(fled) + count)


def _by_band(state: State, men: Sequence[Unit]) -> list[tuple[str, int]]:
    """How many of these men are in each band."""
    names = {man.id for man in men}
    return [(band, sum(man.id in names for man in members)) for band, members in _bands(state).items()]


def _checks(state: State, unit: Unit) -> bool:
    gear = gear_of(state, unit)
    dauntless = gear.berserker or gear.garrison or as_man(state.troop(unit)).creature_traits.fantastic
    return state.setup.options["man_morale"] != "off" and not dauntless


def nerve_of(state: State, men: Sequence[Unit]) -> Body:
    led = any(gear_of(state, man).leader for man in men)
    troops = as_man(state.troop(men[0]))
    boons = max((body_of(state, man).boons for man in men), key=lambda own: sum(boon.value for boon in own))
    zeal = named(("Leader", NUMBERS.leader * led), *((boon.name, boon.value) for boon in boons))
    return Body(men[0].id, men[0].name, troops, 1, 1, 1, zeal=zeal)


def count_the_dead(play: Play) -> None:
    """Each troop class checks at a third and at two thirds; or each group does, as a mass unit would."""
    rule = play.state.setup.options["man_morale"]
    by_unit, bands = rule == "by_unit", {} if rule == "off" else _bands(play.state)
    for band, men in bands.items():
        state = play.state
        if men[0].side in state.partly_hidden:
            continue
        mustered, checked = (
            state.get(counters.BAND_MUSTERED.of(band)),
            state.get(counters.BAND_CHECKS.of(band)),
        )
        dead = mustered - sum(1 + bool(unit.leader) for unit in men) - state.get(counters.BAND_FLED.of(band))
        divisor = as_man(state.troop(men[0])).loss_divisor if by_unit else NUMBERS.morale_divisor
        due = min(2, dead * divisor // mustered) if mustered else 0
        if due <= checked:
            continue
        play.set(counters.BAND_CHECKS.of(band), due)
        classes: dict[str, list[Unit]] = {}
        for man in (unit for unit in men if _checks(state, unit)):
            classes.setdefault(
                man.group if by_unit else as_man(state.troop(man)).melee_class.label, []
            ).append(man)
        for name, shaken in classes.items():
            side = shaken[0].side
            whose = "their" if by_unit else "the side's"
            # The count would tell how many men are hidden.
            losses = (
                "for their losses"
                if any(man.hidden for man in men)
                else f"with {dead} of {whose} {mustered} dead"
            )
            headline = f"{side.label}'s {name} check morale, {losses}"
            if not (by_unit and due > 1) and play.run(
                morale.loss_test(nerve_of(state, shaken), f"morale/{due}")
            ):
                play.tell(side, headline, outcome="they stand")
            else:
                take_flight(play, shaken, headline, f"{so_many(play.state, len(shaken), 'flee')} the field")
    see_who_is_left(play)


def take_flight(play: Play, men: Sequence[Unit], headline: str, outcome: str, *cues: Marched) -> None:
    bands = _bands(play.state).items()
    band = next((band for band, all_men in bands if any(man.id == men[0].id for man in all_men)), "")
    fallen = [Fell(man.id, 1) for man in men]
    play.tell(men[0].side, headline, *(Remove(man.id) for man in men), outcome=outcome, cues=[*cues, *fallen])
    fled = counters.BAND_FLED.of(band)
    play.set(fled, play.state.get(fled) + len(men))


def see_who_is_left(play: Play) -> None:
    standing = sides_left(play.state)
    if play.state.result:
        return
    if len(standing) == 1:
        play.declare(Result(standing[0], "victory", f"{standing[0].other.label} has no man left."))
    elif not standing:
        play.declare(Result(None, "victory", "Neither side has a man left."))


def face_the_charge(play: Play, fight: Engagement) -> None:
    """Two who have charged each other both test, whatever the other does."""
    attacks = [(play[rider], play[man]) for rider, man in attacks_in(fight)]
    for rider, man in attacks:
        if man.id in play.state.units and not play.state.result:
            _stand_or_run(play, rider, play[man.id], both_charging=len(attacks) > 1)


def _stand_or_run(play: Play, rider: Unit, man: Unit, both_charging: bool) -> None:
    """A man who fails runs straight away from the horse, and spends his next move rallying."""
    state, degrees = play.state, abs(off_the_nose(man, rider))
    if not _checks(state, man) or is_stunned(state, man) or man.get(counters.RALLYING) > state.clock.turn:
        return
    edge: Edge = "rear" if degrees > 135 else "flank" if degrees > 45 else "front"
    test = morale.charge_test(nerve_of(state, [man]), nerve_of(state, [rider]), edge, both_charging)
    headline = f"{man.name} faces the charge of {rider.name}"
    if test is None:
        return
    if play.run(test):
        play.tell(man.side, headline, outcome="he stands")
        return
    inches, away = state.troop(man).move * MASS.charge_flight, bearing(rider.block.centre, man.block.centre)
    leg = man.block.spun(away - man.block.pose.heading).pose.shifted(0, inches)
    field, pace = field_of(state, man), pace_for(state, man, inches)
    done = walk_legs(field, man.block, [leg], pace)
    if done.obstacle == EDGE and (way := along_edge(field, done, direction(away), MASS.flight_edge_angle)):
        done = glide(field, done, way, inches - done.inches, pace)
    if done.obstacle == EDGE:
        take_flight(play, [man], headline, "he flees the field", Marched(man.id, done.track))
    else:
        ran = man.on(done.block).set(counters.RALLYING, state.clock.turn + 1)
        outcome = f"he runs {words.inches(done.inches)}"
        if done.obstacle:
            outcome += f", and is stopped by {obstacle_name(state, done.obstacle)}"
        play.tell(
            man.side,
            headline,
            Put(ran),
            outcome=outcome,
            cues=[Marched(man.id, done.track)],
        )
