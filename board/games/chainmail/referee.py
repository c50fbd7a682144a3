"""Chainmail as the engine sees it. One referee serves both scales, with or without creatures."""

from collections.abc import Sequence

from msgspec.structs import replace

from board.engine.display import Badge, Card, FieldOfFire, PossibleAttack
from board.engine.events import SetClock
from board.engine.matchup import laid_out
from board.engine.orders import Refusal
from board.engine.phases import Schedule, Who
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.referee import Extra, Matchup, Referee, Wounds
from board.engine.state import Setup, State, Unit
from board.games.chainmail import counters, ground_costs, hooks
from board.games.chainmail.after_order import run_hooks
from board.games.chainmail.fantasy import cards, light
from board.games.chainmail.fantasy.abilities.area_attacks import (
    AreaAttack,
    possible_area_attack,
    ready_area_attacks,
)
from board.games.chainmail.fantasy.abilities.contact_effects import WITHDRAWING
from board.games.chainmail.fantasy.abilities.flying import wing_of
from board.games.chainmail.fantasy.abilities.invisibility import appear
from board.games.chainmail.fantasy.alignment import mixed_alignments, note_chaotic_armies, refuse_mixed_armies
from board.games.chainmail.fantasy.catalogue import CATALOGUE
from board.games.chainmail.fantasy.queries import creature_traits_of
from board.games.chainmail.fantasy.spells.in_force import spell_of
from board.games.chainmail.fantasy.spells.magic_users import roll_for_stronger_magic
from board.games.chainmail.man.scale import ManScale
from board.games.chainmail.mass.baggage import has_baggage, paths_shown
from board.games.chainmail.mass.resolve.artillery import gun_targets
from board.games.chainmail.mass.resolve.losses import hit
from board.games.chainmail.mass.scale import MassScale
from board.games.chainmail.phases.artillery import ArtilleryPhase
from board.games.chainmail.phases.baggage import BaggagePhase
from board.games.chainmail.phases.fire import MissilePhase
from board.games.chainmail.phases.melee import MeleePhase
from board.games.chainmail.phases.mines import MinesPhase
from board.games.chainmail.phases.move import ChainmailMovePhase
from board.games.chainmail.phases.parapet import ParapetPhase
from board.games.chainmail.queries import as_troops, body_of, standing, weather_of
from board.games.chainmail.scale import Scale
from board.games.chainmail.siege.mines import mines_shown
from board.games.chainmail.siege.monsters import battering_of
from board.games.chainmail.turn import alternate_turn, simultaneous_turn
from board.games.chainmail.weather import WEATHERS, change_weather, impose_weather, weather_words
from board.games.chainmail.written.man import WrittenMen
from board.games.chainmail.written.mass import WrittenMass
from board.games.chainmail.written.option import has_written_orders
from board.games.chainmail.written.scales import WrittenScale
from board.table.obstacles import Obstacles
from board.table.pace import Pace
from board.table.scatter import scatter
from board.table.survey import survey
from board.table.terrain import Ground, Terrain
from rules import words
from rules.chainmail.numbers import NUMBERS
from rules.chainmail.preparation import draw_terrain
from rules.fantasy import combat, creatures, equipment
from rules.fantasy.abilities import GLOSSARY
from rules.forecast import Forecast
from rules.man.men import Man
from rules.pools import Line
from rules.procedure import carry_out_from
from rules.profiles import Profile

THROWN = "fire_ball", "lightning", "breath", "rocks"


class ChainmailReferee(Referee):
    counters = counters.DECLARED
    catalogue = CATALOGUE
    zone_depth = NUMBERS.zone_depth
    inch_stands_for = NUMBERS.yards_per_inch, "yards"

    def __init__(self, scale: Scale, written: type[WrittenScale]) -> None:
        self.scale, self.guide = scale, scale.guide
        self.name, self.title, self.formation = scale.name, scale.title, scale.formation
        self.roster, self.conjured = scale.roster, tuple(map(scale.sized, creatures.CONJURED))
        self.options, self.table_size, self.also_plays = scale.options, scale.table_size, scale.also_plays
        self.questions = {**scale.questions, WITHDRAWING: "Ask before a hero breaks off"}
        self.opening, self.turn = [scale.set_up_phase(who) for who in Who], alternate_turn(scale)
        self._simultaneous = simultaneous_turn(written(scale))
        self._with_baggage = [
            phase for set_up in self.opening for phase in (set_up, BaggagePhase(set_up.who))
        ]
        self._mines = [MinesPhase(who) for who in Who]
        self._parapet = ParapetPhase(Who.FIRST, scale)

    def phases(self, setup: Setup) -> Schedule:
        opening = self._with_baggage if has_baggage(setup) else self.opening
        mined = setup.siege.mines and survey(setup.terrain).castle
        turn = self._simultaneous if has_written_orders(setup) else self.turn
        if survey(setup.terrain).castle:
            turn = [*turn[:-1], self._parapet, turn[-1]]
        return Schedule([*opening, *self._mines] if mined else opening, turn)

    # Armies and terrain

    def about(self, troop: Profile) -> list[Line]:
        return cards.about(as_troops(troop)) if as_troops(troop).creature else self.scale.about(troop)

    def extras(self, troop: Profile) -> list[Extra]:
        return [
            Extra(gift.word, gift.group, gift.tip, gift.most)
            for gift in equipment.gifts_for(as_troops(troop))
        ]

    def equipped(self, troop: Profile, extras: Sequence[str]) -> Profile:
        armed = equipment.equipped(as_troops(troop), extras)
        return creatures.as_one(armed) if isinstance(armed, Man) and armed.creature else armed

    def remarks(self, troops: Sequence[Profile]) -> list[str]:
        remarks = self.scale.remarks(troops)
        if mixed := mixed_alignments(troops):
            remarks.append(f"{mixed} They can serve together only if alignment is free.")
        return remarks

    def inspect(self, state: State) -> None:
        refuse_mixed_armies(state)

    def usual_files(self, troop: Profile, figures: int) -> int:
        return self.scale.usual_files(troop, figures)

    def prepared(self, terrain: Terrain) -> Terrain:
        return self.scale.prepared(terrain)

    def random_terrain(self, width: float, height: float, seed: int) -> Terrain:
        kinds = carry_out_from(draw_terrain(), seed)
        return scatter(
            [Ground(kind) for kind in kinds],
            width,
            height,
            seed,
            piece_size=(NUMBERS.piece_length, NUMBERS.piece_breadth),
            keep_clear=self.zone_depth,
            river_breadth=NUMBERS.river_breadth,
        )

    # Changing the battle

    def open(self, play: Play) -> None:
        change_weather(play)
        self.scale.open_battle(play)
        if first := play.state.setup.first:
            play.change(SetClock(replace(play.state.clock, first=first)))
        note_chaotic_armies(play)
        roll_for_stronger_magic(play)

    def after_order(self, play: Play, before: State) -> None:
        if play.state.setup.has_creatures and play.state.clock.turn:
            run_hooks(play, before)

    def receive(self, play: Play, units: Sequence[Unit]) -> None:
        self.scale.receive(play, units)
        note_chaotic_armies(play)
        roll_for_stronger_magic(play)

    def dismiss(self, play: Play, units: Sequence[Unit]) -> None:
        self.scale.dismiss(play, units)

    def after_whole_move(self, state: State, unit: Unit) -> Unit:
        return super().after_whole_move(state, unit).set(counters.MOVED, True)

    def kill(self, play: Play, unit: Unit, figures: int, headline: str) -> None:
        play.tell(unit.side, headline, hit(unit, figures), outcome=f"{words.figures(figures)} killed")
        self.scale.clear_dead(play, [unit.id])

    def batters(self, state: State, unit: Unit) -> bool:
        blow = battering_of(state, unit)
        return blow is not None and blow.damage > 0

    def unmask(self, play: Play, unit: Unit) -> None:
        appear(play, [unit], "found by the enemy")

    def settle(self, play: Play, unit: str) -> None:
        self.scale.settle(play, unit)

    def put_to_flight(self, play: Play, unit: Unit, headline: str) -> None:
        """A single man who routs leaves the field at once."""
        if self.formation.has_ranks:
            super().put_to_flight(play, unit, headline)
        else:
            self.scale.give_way(play, [unit], headline)

    def wounds(self, state: State, unit: Unit) -> Wounds:
        if life := unit.get(counters.LIFE):
            return Wounds(unit.hits, life - 1)
        most = as_troops(state.troop(unit)).hits_to_kill - 1 if self.formation.has_ranks else 0
        return Wounds(unit.get(counters.WOUNDS), max(0, most))

    def wounded(self, unit: Unit, hits: int) -> Unit:
        return replace(unit, hits=hits) if unit.has(counters.LIFE) else unit.set(counters.WOUNDS, hits)

    def weathers(self) -> dict[str, str]:
        return WEATHERS

    def set_weather(self, play: Play, weather: str) -> None:
        impose_weather(play, weather)

    def refreshed(self, unit: Unit) -> Unit:
        return self.scale.refreshed(unit)

    # Measuring moves and attacks

    def barred(self, troop: Profile) -> frozenset[str]:
        return self.scale.barred(troop)

    def pace(self, state: State, unit: Unit) -> Pace:
        return ground_costs.pace_of(state, unit)

    def field(self, state: State, unit: Unit) -> Obstacles:
        return self.scale.field(state, unit)

    def flying_reach(self, state: State, unit: Unit) -> float:
        return wing_of(state, unit) if state.setup.has_creatures and not state.foes(unit) else 0.0

    def charge_pace(self, state: State, unit: Unit) -> Pace | None:
        return ground_costs.charge_pace(state, unit) if self.scale.can_charge(state, unit) else None

    def fire(self, state: State, unit: Unit) -> FieldOfFire | None:
        return self.scale.shooting.field_of_fire(state, unit)

    def can_hurt(self, state: State, unit: Unit, enemy: Unit) -> bool:
        if not state.setup.has_creatures:
            return True
        own, other = (body_of(state, fighter)._replace(helpless="", numb=0) for fighter in (unit, enemy))
        if (
            not self.formation.has_ranks
            and own.nature.kit
            and other.nature.kit
            and not (own.nature.row and other.nature.row)
        ):
            return not hooks.parted(state, unit, enemy)
        figures = len(self.scale.band(state, unit)) * own.figures
        return not hooks.parted(state, unit, enemy) and combat.can_hurt(own._replace(figures=figures), other)

    def why_stay(self, state: State, unit: Unit) -> str | None:
        reasons = (hook.why_stay(state, unit) for hook in hooks.hooks_on(state, unit))
        return next((state.subject(unit).does(reason) for reason in reasons if reason), None)

    def _looking_ahead(self, state: State, unit: Unit) -> bool:
        """While units move, what matters is whom they could shoot if they stood, even once reloaded."""
        phase = self.phase(state)
        return isinstance(phase, ChainmailMovePhase) and not phase.attacks_with(state, unit)

    def _area_attack(self, state: State, unit: Unit) -> AreaAttack | None:
        """While units move: what it could throw or breathe from where it stands."""
        if state.foes(unit) or not isinstance(self.phase(state), ChainmailMovePhase):
            return None
        return next(iter(ready_area_attacks(state, unit)), None)

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        if state.foes(unit) or isinstance(self.phase(state), MeleePhase):
            return self.scale.fighting.targets(state, unit)
        if attack := self._area_attack(state, unit):
            return [enemy for enemy in attack.in_range(state, unit) if attack.best_at(state, unit, enemy)]
        phase, patient = self.phase(state), self._looking_ahead(state, unit)
        targets: list[Unit] = []
        if self.scale.has_artillery and isinstance(phase, ChainmailMovePhase | ArtilleryPhase):
            targets += gun_targets(state, unit, patient)
        if isinstance(phase, ChainmailMovePhase | MissilePhase):
            targets += self.scale.shooting.targets(state, unit, patient)
        return targets

    def prospect(self, state: State, unit: Unit, target: Unit) -> PossibleAttack:
        if attack := self._area_attack(state, unit):
            return possible_area_attack(state, unit, attack, target)
        if creature_traits_of(state, unit).grade and not state.foes(unit):
            raise Refusal(f"{unit.name} works his magic from the buttons on his card.")
        begun = isinstance(self.phase(state), MeleePhase)
        if forecast := self.scale.fighting.forecast(state, unit, target, begun):
            return PossibleAttack(forecast)
        return self.scale.shooting.possible_attack(state, unit, target, self._looking_ahead(state, unit))

    def odds(self, matchup: Matchup) -> Forecast:
        troops = as_troops(matchup.attackers[0])
        thrown = [GLOSSARY[key].name for key in THROWN if troops.creature_traits.has(key)]
        if matchup.range is not None and thrown and not troops.weapon:
            raise Refusal(
                f"{thrown[0]}: what it kills depends on where the figures stand. Aim it on the table."
            )
        return self.scale.odds(laid_out(self, matchup), matchup)

    # What the window shows

    def darkness(self, state: State) -> int:
        if state.setup.has_creatures:
            return light.SKIES.index(light.sky(state))
        return self.scale.darkness(state)

    def rainfall(self, state: State) -> int:
        return {"light_rain": 1, "hard_rain": 2}.get(weather_of(state), 0)

    def conditions(self, state: State) -> str:
        gloom = (
            light.sky(state).value.capitalize() if state.setup.has_creatures and self.darkness(state) else ""
        )
        weather = f"Weather: {weather_words(state)}" if state.has(counters.WEATHER) else ""
        return "; ".join(filter(None, (gloom, self.scale.sight_note(state), weather)))

    def auras(self, state: State) -> list[Aura]:
        own = (
            hook.aura(state, unit) for unit in state.units.values() for hook in hooks.hooks_on(state, unit)
        )
        lasting = (
            aura
            for effect in state.effects
            if not effect.pending
            for aura in spell_of(state, effect.kind).shown(state, effect)
        )
        return [*filter(None, own), *lasting, *paths_shown(state), *mines_shown(state)]

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        plain = self.scale.badges(state, unit) + (
            [Badge("sappers", works="sappers-shaft")] if unit.has(counters.SAPPER) else []
        )
        return plain + cards.badges(state, unit) if state.setup.has_creatures else plain

    def dying(self, unit: Unit) -> list[int]:
        """Those under a blast, and then those at the back."""
        if not unit.hits:
            return []
        figures = sorted(range(unit.figures), key=lambda figure: figure in unit.get(counters.UNDER_FIRE))
        return figures[standing(unit) :]

    def card(self, state: State, unit: Unit) -> Card:
        plain = self.scale.card(state, unit)
        return cards.card(state, unit, plain) if state.setup.has_creatures else plain


def mass_battles() -> ChainmailReferee:
    return ChainmailReferee(MassScale(), WrittenMass)


def man_to_man() -> ChainmailReferee:
    return ChainmailReferee(ManScale(), WrittenMen)
