"""Chainmail at both scales with the supplement open to it. With no creature in play, nothing changes."""

from collections.abc import Mapping, Sequence

from board.engine.display import Badge, Card, PossibleAttack
from board.engine.events import Marched, SetEngagements
from board.engine.orders import Refusal
from board.engine.phases import Who
from board.engine.play import Play
from board.engine.powers import Aura
from board.engine.referee import Extra, Matchup, Referee
from board.engine.setting_up import roll_off
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.counters import Mark
from board.games.chainmail.fantasy import cards, light, phases
from board.games.chainmail.fantasy.abilities import compulsions, enchanted_arrows, leaders, trees
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.abilities.contact_effects import WITHDRAWING
from board.games.chainmail.fantasy.abilities.invisibility import appear
from board.games.chainmail.fantasy.arts import PowerTiming
from board.games.chainmail.fantasy.blasts import blast_forecast
from board.games.chainmail.fantasy.options import GROUP, MAGIC_SWORD_MAN, OPTIONS, option
from board.games.chainmail.fantasy.queries import nature_of
from board.games.chainmail.fantasy.spells import (
    barriers,
    cloudkill,
    elemental,
    movement,
    phantasmal_forces,
    terrain,
)
from board.games.chainmail.fantasy.spells.in_force import BOOK, tend_effects
from board.games.chainmail.man import referee as man
from board.games.chainmail.man.resolve.monster_melee import MOST_APART, affray_apart
from board.games.chainmail.phases.initiative import InitiativePhase
from board.games.chainmail.queries import as_troops, body_of
from board.games.chainmail.referee import LIGHT, Chainmail
from board.games.chainmail.scale import MASS, ONE_TO_ONE, Scale
from board.table.sides import Side
from rules.fantasy import combat, creatures, equipment
from rules.fantasy.abilities import GLOSSARY
from rules.forecast import Forecast
from rules.man.men import Man
from rules.pools import Line
from rules.profiles import Profile

ENTERED = (
    enchanted_arrows,
    barriers,
    cloudkill,
    elemental,
    terrain,
    leaders,
    movement,
    phantasmal_forces,
    trees,
    compulsions,
)
"""The modules that are imported only so that they enter their hooks."""
THROWN = "fire_ball", "lightning", "breath", "rocks"
QUESTIONS = {WITHDRAWING: "Ask before a hero breaks off"}


def _mixed(troops: Sequence[Profile]) -> str:
    """The complaint, if Law and Chaos serve together."""
    sworn = {as_troops(troop).breed.alignment: as_troops(troop).breed.kind for troop in troops}
    return (
        f"{sworn['law']} are of Law and {sworn['chaos']} of Chaos."
        if {"law", "chaos"} <= sworn.keys()
        else ""
    )


class Fantasy(Referee):
    sizing: Scale

    def about(self, troop: Profile) -> list[Line]:
        return cards.about(as_troops(troop)) if as_troops(troop).creature else super().about(troop)

    def extras(self, troop: Profile) -> list[Extra]:
        return [
            Extra(gift.word, gift.group, gift.tip, gift.most)
            for gift in equipment.gifts_for(as_troops(troop))
        ]

    def equipped(self, troop: Profile, extras: Sequence[str]) -> Profile:
        armed = equipment.equipped(as_troops(troop), extras)
        return creatures.as_one(armed) if isinstance(armed, Man) and armed.creature else armed

    def own_troops(self, row: Mapping[str, str]) -> Profile:
        try:
            return self.sizing.sized(creatures.creature(row))
        except creatures.BadCreature as fault:
            raise Refusal(str(fault)) from None

    def remarks(self, troops: Sequence[Profile]) -> list[str]:
        mixed = _mixed(troops)
        return super().remarks(troops) + [
            f"{mixed} They can serve together only if alignment is free."
        ] * bool(mixed)

    def inspect(self, state: State) -> None:
        for side in Side if option(state, "alignment") == "enforced" else ():
            if mixed := _mixed([state.troop(unit) for unit in state.army(side)]):
                raise Refusal(
                    f"In {side.label}'s army, {mixed} Set the option alignment to free, or part them."
                )

    def open(self, play: Play) -> None:
        super().open(play)  # type: ignore[safe-super]
        natures = {side: [nature_of(play.state, unit) for unit in play.state.army(side)] for side in Side}
        for side in Side:
            play.mark(f"{Mark.CHAOS}/{side}", any(traits.alignment == "chaos" for traits in natures[side]))
        if set[str].intersection(
            *({traits.grade for traits in own if traits.grade} for own in natures.values())
        ):
            side = roll_off(play, "the stronger magic")
            play.tell(
                side,
                "Magic-users of equal grade try their strength",
                outcome=f"{side.label}'s are the stronger",
            )
            play.mark(Mark.STRONGER, about=side)

    def after_order(self, play: Play, before: State) -> None:
        if not (play.state.setup.has_creatures and play.state.clock.turn):
            return
        units = play.state.units
        moved = [
            name
            for name, other in before.units.items()
            if name in units and units[name].block.pose != other.block.pose
        ]
        tracks = {
            cue.unit: cue.track for event in play.events for cue in event.cues if isinstance(cue, Marched)
        }

        def has_moved(hook: hooks.TableRule, unit: Unit) -> None:
            hook.has_moved(
                play,
                unit,
                before,
                [unit.block.at(pose).centre for pose in tracks[unit.id]] + [unit.block.centre],
            )

        hooks.for_each(play, [name for name in moved if name in tracks], has_moved)
        for _ in range(2):  # what one hook does may be another's business
            told = len(play.events)
            self._part_the_parted(play)
            tend_effects(play)
            hooks.for_each(play, play.state.units, lambda hook, unit: hook.watch(play, unit))
            if len(play.events) == told:
                break
        if play.state.units.keys() != before.units.keys():
            self.sizing.judge(play)

    def _part_the_parted(self, play: Play) -> None:
        state = play.state
        kept = tuple(
            engagement
            for engagement in state.engagements
            if not hooks.parted(state, play[engagement.attacker], play[engagement.defender])
        )
        if kept != state.engagements:
            play.change(SetEngagements(kept))
            self.sizing.part(play)

    def unmask(self, play: Play, unit: Unit) -> None:
        appear(play, [unit], "found by the enemy")

    def can_hurt(self, state: State, unit: Unit, enemy: Unit) -> bool:
        if not state.setup.has_creatures:
            return True
        own, other = (body_of(state, each_unit)._replace(helpless="", numb=0) for each_unit in (unit, enemy))
        if self.singly and own.nature.kit and other.nature.kit and not (own.nature.row and other.nature.row):
            return not hooks.parted(state, unit, enemy)
        figures = len(self.sizing.band(state, unit)) * own.figures
        return not hooks.parted(state, unit, enemy) and combat.can_hurt(own._replace(figures=figures), other)

    def why_stay(self, state: State, unit: Unit) -> str | None:
        reasons = (hook.why_stay(state, unit) for hook in hooks.hooks_on(state, unit))
        return next((state.subject(unit).does(reason) for reason in reasons if reason), None)

    def _throws(self, state: State, unit: Unit) -> list[AreaAttack]:
        """While units move: what it could throw from where it stands."""
        moving = (
            state.setup.has_creatures and isinstance(self.phase(state), phases.Moves) and not state.foes(unit)
        )
        arts = phases.arts_of(state, unit, [PowerTiming.MAGIC]) if moving else ()
        return [art for art, power in arts if isinstance(art, AreaAttack) and not power.why_not]

    def targets(self, state: State, unit: Unit) -> list[Unit]:
        for art in self._throws(state, unit):
            return [other for other in art.in_range(state, unit) if art.best_at(state, unit, other)]
        return super().targets(state, unit)  # type: ignore[safe-super]

    def prospect(self, state: State, unit: Unit, target: Unit) -> PossibleAttack:
        for art in self._throws(state, unit):
            best = art.best_at(state, unit, target)
            forecast = best and blast_forecast(
                state, f"{art.noun.capitalize()}, if aimed true", art.falls(state, unit, best[1])
            )
            if not forecast:
                raise Refusal(
                    state.say(unit, "{name} can't harm {} with {their} {} from there.", target.name, art.noun)
                )
            return PossibleAttack(forecast)
        if nature_of(state, unit).grade and not state.foes(unit):
            raise Refusal(f"{unit.name} works his magic from the buttons on his card.")
        return super().prospect(state, unit, target)  # type: ignore[safe-super]

    def odds(self, matchup: Matchup) -> Forecast:
        troops = as_troops(matchup.attackers[0])
        thrown = [GLOSSARY[it].name for it in THROWN if troops.breed.has(it)]
        if matchup.range is not None and thrown and not troops.weapon:
            raise Refusal(
                f"{thrown[0]}: what it kills depends on where the figures stand. Aim it on the table."
            )
        return super().odds(matchup)  # type: ignore[safe-super]

    def darkness(self, state: State) -> int:
        return light.SKIES.index(light.sky(state)) if state.setup.has_creatures else super().darkness(state)

    def conditions(self, state: State) -> str:
        plain = super().conditions(state)  # type: ignore[safe-super]
        gloom = (
            light.sky(state).value.capitalize() if state.setup.has_creatures and self.darkness(state) else ""
        )
        return "; ".join(filter(None, (gloom, plain)))

    def auras(self, state: State) -> list[Aura]:
        own = (
            hook.aura(state, unit) for unit in state.units.values() for hook in hooks.hooks_on(state, unit)
        )
        lasting = (
            aura
            for effect in state.effects
            if not effect.pending
            for aura in BOOK[effect.kind].shown(state, effect)
        )
        return [*filter(None, own), *lasting]

    def badges(self, state: State, unit: Unit) -> list[Badge]:
        return super().badges(state, unit) + (cards.badges(state, unit) if state.setup.has_creatures else [])

    def card(self, state: State, unit: Unit) -> Card:
        plain = super().card(state, unit)  # type: ignore[safe-super]
        return cards.card(state, unit, plain) if state.setup.has_creatures else plain


class MassFantasy(Fantasy, Chainmail):
    sizing = MASS
    roster = (*Chainmail.roster, *creatures.ROSTER)
    conjured = creatures.CONJURED
    options = (*Chainmail.options, LIGHT._replace(group=GROUP), *OPTIONS)
    questions = Chainmail.questions | QUESTIONS
    turn = (
        InitiativePhase(Who.FIRST),
        *(
            phase(who)
            for phase in (phases.MassMoves, phases.MassArtillery, phases.MassMissiles)
            for who in Who
        ),
        phases.MassMelee(Who.FIRST),
    )


class ManFantasy(Fantasy, man.ManToMan):
    sizing = ONE_TO_ONE
    roster = tuple(map(creatures.as_one, creatures.ROSTER))
    conjured = tuple(map(creatures.as_one, creatures.CONJURED))
    options = (*man.ManToMan.options, *OPTIONS, MAGIC_SWORD_MAN)
    questions = man.ManToMan.questions | QUESTIONS
    turn = (
        man.ManInitiativePhase(Who.FIRST),
        *(phase(who) for phase in (phases.ManMoves, phases.ManMissiles) for who in Who),
        phases.ManMelee(Who.FIRST),
    )

    def odds(self, matchup: Matchup) -> Forecast:
        natures = [as_troops(it[0]).breed for it in (matchup.attackers, matchup.defenders)]
        if matchup.range is None and any(nature.fantastic or not nature.kit for nature in natures):
            if max(matchup.attackers[1], matchup.defenders[1]) > MOST_APART:
                raise Refusal(f"At 1:1 the odds are for at most {MOST_APART} figures a side.")
            return affray_apart(matchup)
        return super().odds(matchup)
