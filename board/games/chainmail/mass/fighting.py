"""The melees of a mass battle, and the close of its turn."""

from collections.abc import Sequence

from board.engine.display import Action, Focus
from board.engine.orders import Attack, FightAll, Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fatigue import close_runs
from board.games.chainmail.mass.baggage import look_for_baggage
from board.games.chainmail.mass.joining import offer_to_join
from board.games.chainmail.mass.measure.melee import melee_forecast, melee_of, waiting
from board.games.chainmail.mass.measure.volley import reloaded
from board.games.chainmail.mass.resolve.losses import aftermath, present, take_loss_test
from board.games.chainmail.mass.resolve.melee import fight
from board.games.chainmail.mass.retreat import rally_the_unmolested
from board.games.chainmail.queries import refreshed, troops_of
from board.games.chainmail.scale import Fighting
from board.games.chainmail.siege.storming import fight_storm, forecast_of_storm, storm_between, storms_waiting
from board.table.sides import Side
from rules.forecast import Forecast


class MassFighting(Fighting):
    prompt = "Fight the melee shown.  Tab: take another first"
    button = "Fight this melee"
    resolve_all = Action("Resolve all melees", FightAll())

    def begin(self, play: Play, first: Side) -> None:
        for unit in present(
            play, (unit.id for side in (first, first.other) for unit in play.state.army(side))
        ):
            offer_to_join(play, unit)

    def is_waiting(self, state: State, unit: Unit) -> bool:
        return bool(waiting(state, melee_of(state, unit.id)) or storms_waiting(state, unit))

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        at_the_wall = [storm.enemy_of(unit) for storm in storms_waiting(state, unit)]
        return [*(state.foes(unit) if waiting(state, melee_of(state, unit.id)) else []), *at_the_wall]

    def focus(self, state: State, side: Side, chosen: Unit | None) -> Focus | None:
        for unit in (chosen, None) if chosen else (None,):
            if fights := waiting(state, melee_of(state, unit.id) if unit else None):
                pair = state.units[fights[0].attacker], state.units[fights[0].defender]
                return _focus_on(side, pair, melee_of(state, pair[0].id))
            if storms := storms_waiting(state, unit):
                pair = storms[0].attacker, storms[0].defender
                return _focus_on(side, pair, pair)
        return None

    def forecast(self, state: State, unit: Unit, target: Unit, begun: bool) -> Forecast | None:
        if storm := storm_between(state, unit, target):
            return forecast_of_storm(state, storm)
        if not state.foes(unit):
            return None
        _check_melee(state, unit, target)
        return melee_forecast(state, unit)

    def fight(self, play: Play, unit: Unit, target: Unit) -> None:
        if storm := storm_between(play.state, unit, target):
            fight_storm(play, storm)
        else:
            _check_melee(play.state, unit, target)
            fight(play, unit.id)
        aftermath(play)

    def fight_all(self, play: Play) -> None:
        while not play.state.result:
            if fights := waiting(play.state):
                fight(play, fights[0].attacker)
            elif storms := storms_waiting(play.state):
                fight_storm(play, storms[0])
            else:
                break
            aftermath(play)

    def close_turn(self, play: Play) -> None:
        if not play.state.result:
            for unit in present(play, play.state.units):
                take_loss_test(play, unit)
        aftermath(play)
        if play.state.result:
            return
        rally_the_unmolested(play)
        look_for_baggage(play)
        for name in list(play.state.units):
            close_runs(play, name)
        play.put(*(_carried_over(play.state, unit) for unit in play.state.units.values()))


def _focus_on(side: Side, pair: Sequence[Unit], units: Sequence[Unit]) -> Focus:
    own, enemy = sorted(pair, key=lambda unit: unit.side is not side)
    return Focus(tuple(unit.id for unit in units), Attack(own.id, enemy.id))


def _check_melee(state: State, unit: Unit, target: Unit) -> None:
    melee = melee_of(state, unit.id)
    if target not in melee or target.side is unit.side:
        raise Refusal(state.say(unit, "{name} {are} not in melee with {}.", target.name))
    if not waiting(state, melee):
        raise Refusal("That melee has been fought this turn.")


def _carried_over(state: State, unit: Unit) -> Unit:
    """The unit as it begins the next turn, remembering what it did in this one."""
    moved = unit.get(counters.MOVED)
    unit = (
        reloaded(state, unit).set(counters.BLOWN, unit.get(counters.CHARGING)).set(counters.MOVED_LAST, moved)
    )
    if moved and troops_of(state, unit).engine:
        unit = unit.set(counters.SHIFTED, state.clock.turn)
    return refreshed(unit if moved else unit.without(counters.ADVANCING))
