"""The artillery phase of a mass battle, in which magic is worked too."""

from collections.abc import Iterable

from board.bot.siege.layout import bars_the_way
from board.engine.display import Action, Sighting
from board.engine.orders import Aim, Attack, Command, Order
from board.engine.play import Play
from board.engine.powers import Suggestion
from board.engine.siege.damage import strength_of, target_name
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.mass.measure.artillery import (
    could_hit,
    shot_forecast,
    spares_friends,
    structure_aims,
    sweep,
    why_not_there,
    why_silent,
)
from board.games.chainmail.mass.resolve.artillery import (
    aim_at,
    aimed_at_point,
    fire_engine,
    fires_both_ways,
    gun_targets,
    switched_mode,
)
from board.games.chainmail.phases.fire import FirePhase
from board.games.chainmail.powers import PowerTiming
from board.games.chainmail.queries import as_troops
from board.table.geometry import Point
from rules import words

LOB = "lob"


class ArtilleryPhase(FirePhase):
    name = "Artillery"
    prompt = "Click an engine, then the spot to aim at."
    button = "End artillery fire"
    timings = frozenset({PowerTiming.MAGIC})

    def title(self, state: State) -> str:
        troops = [as_troops(troop) for troop in state.setup.troops.values()]
        if not any(troop.creature_traits.grade for troop in troops):
            return self.name
        return (
            "Magic, artillery"
            if any(troop.engine or troop.creature_traits.has("rocks") for troop in troops)
            else "Magic"
        )

    def way_on(self, state: State) -> str:
        return self.button if self.title(state) == self.name else "End the phase"

    def can_shoot(self, state: State, unit: Unit) -> bool:
        return could_hit(state, unit) or (
            fires_both_ways(state, unit) and could_hit(state, switched_mode(unit))
        )

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        if throw := super().sighting(state, unit, point):
            return throw
        if unit.side is not self.side(state) or why_silent(state, unit):
            return None
        aimed = aimed_at_point(state, unit, point)
        swept, killed = sweep(state, aimed)
        if reason := why_not_there(state, aimed):
            return Sighting(None, swept, words.inches(aimed.inches), reason)
        right, ahead = unit.block.pose.local(point)
        call = f"{words.inches(ahead)} ahead, {words.inches(abs(right))} {'left' if right < 0 else 'right'}"
        note = (
            call
            if aimed.lobbed
            else f"{words.inches(aimed.inches)}: call {'long' if aimed.long else 'short'}"
        )
        friends = [state.units[name].name for name in +killed if state.units[name].side is unit.side]
        warning = f"It would hit your own {words.listed(friends)}" if friends else ""
        return Sighting(Aim(unit.id, point), swept, note, warning, shot_forecast(state, aimed))

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        """The attacker's engines fire at the weakest structure that they can hit, until there is a way in."""
        suggestions = list(super().suggest(state, unit))
        for structure, laid in structure_aims(state, unit):
            if bars_the_way(state, unit, structure) and spares_friends(state, laid):
                worth = (1 + laid.ranged_in) / strength_of(state, structure) - laid.inches / 1e4
                why = f"{unit.name}: fire at {target_name(structure)}"
                suggestions.append(Suggestion(Aim(unit.id, laid.at), why, worth))
        return suggestions

    def unit_actions(self, state: State, unit: Unit) -> list[Action]:
        if not fires_both_ways(state, unit):
            return []
        better = not any(gun_targets(state, unit)) and any(gun_targets(state, switched_mode(unit)))
        label = "Fire level" if unit.get(counters.LOBBING) else "Lob the shot"
        tip = "A bombard fires like a cannon, or lobs like a heavy catapult"
        return [Action(label, Command(unit.id, LOB), tip, "Only so can it hit anything" if better else "")]

    def obey(self, play: Play, order: Order) -> None:
        state = play.state
        match order:
            case Aim(name, point):
                fire_engine(play, aimed_at_point(state, self.own(state, name), point))
            case Attack(name, target):
                fire_engine(play, aim_at(state, self.own(state, name), state.unit(target)))
            case Command(name, what) if what == LOB and fires_both_ways(state, self.own(state, name)):
                play.put(switched_mode(state.units[name]))
            case _:
                super().obey(play, order)
