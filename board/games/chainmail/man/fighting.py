"""The fights of a turn at 1:1, and the close of that turn."""

from board.engine.counters import Labelled
from board.engine.display import Action, Focus
from board.engine.orders import Attack, FightAll, Refusal
from board.engine.play import Play
from board.engine.setting_up import roll_off
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.man.measure.pairing import (
    as_paired,
    duel_of,
    duels_waiting,
    ends_of,
    pair_off,
)
from board.games.chainmail.man.morale import count_the_dead, face_the_charge
from board.games.chainmail.man.queries import in_reach, system_of
from board.games.chainmail.man.resolve.melee import fight_duel, fight_of, outlook_for
from board.games.chainmail.man.resolve.monster_melee import affray_of, affrays_waiting, fight_affray
from board.games.chainmail.mass.measure.volley import reloaded
from board.games.chainmail.queries import refreshed
from board.games.chainmail.scale import Fighting
from board.games.chainmail.siege.ladder_fights import after_blows
from board.table.sides import Side
from rules.forecast import Forecast
from rules.man.strokes import System


class ManFighting(Fighting):
    prompt = "Fight the pair shown, or resolve them all.  Tab: another pair"
    button = "Fight this pair"
    resolve_all = Action(
        "Resolve all", FightAll(), "Fights every pair that is waiting", "Every fight must be fought"
    )

    def begin(self, play: Play, first: Side) -> None:
        charges = [
            engagement
            for engagement in play.state.engagements
            if engagement.get(counters.CHARGED) and engagement.get(counters.CHOSEN)
        ]
        for edge in charges:
            if not edge.rounds and edge in play.state.engagements:
                face_the_charge(play, edge)
        pair_off(play)
        if play.state.engagements and system_of(play.state) is System.D20:
            side = roll_off(play, "first blow")
            play.tell(side, "Red and Blue roll for first blow", outcome=f"{side.label} has it")
            play.set(counters.FIRST_BLOW, Labelled(side, play.state.clock.turn))

    def is_waiting(self, state: State, unit: Unit) -> bool:
        return bool(duel_of(state, unit.id) or affray_of(state, unit.id))

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        return state.foes(unit)

    def focus(self, state: State, side: Side, chosen: Unit | None) -> Focus | None:
        affrays = affrays_waiting(state)
        own_fight = chosen and (
            duel_of(state, chosen.id)
            or next((affray for affray in affrays if chosen.id in ends_of(affray)), None)
        )
        fight = own_fight or next(iter([*affrays, *duels_waiting(state)]), None)
        if fight is None:
            return None
        own, enemy = sorted(ends_of(fight), key=lambda name: state.units[name].side is not side)
        men = [unit.id for unit in affray_of(state, own)] or [man.id for man in fight_of(state, fight).men]
        return Focus(tuple(men), Attack(own, enemy))

    def forecast(self, state: State, unit: Unit, target: Unit, begun: bool) -> Forecast | None:
        if not in_reach(state, unit):
            return None
        if forecast := outlook_for(state if begun else as_paired(state), unit.id):
            return forecast
        raise Refusal(f"{unit.name} has no fight waiting this turn.")

    def fight(self, play: Play, unit: Unit, target: Unit) -> None:
        if target in (affray := affray_of(play.state, unit.id)):
            _fight_affray(play, affray)
            return
        duel = duel_of(play.state, unit.id)
        if duel is None or duel is not duel_of(play.state, target.id):
            raise Refusal(f"{unit.name} has no fight waiting with {target.name}.")
        fight_duel(play, duel)

    def fight_all(self, play: Play) -> None:
        while affrays := affrays_waiting(play.state):
            _fight_affray(play, affray_of(play.state, affrays[0].attacker))
        while duels := duels_waiting(play.state):
            fight_duel(play, duels[0])

    def close_turn(self, play: Play) -> None:
        count_the_dead(play)
        state = play.state
        play.put(
            *(
                refreshed(reloaded(state, unit).set(counters.BLOWN, unit.get(counters.CHARGING)))
                for unit in state.units.values()
            )
        )


def _fight_affray(play: Play, units: list[Unit]) -> None:
    before = play.state
    fight_affray(play, units)
    after_blows(play, before, [unit.id for unit in units])
