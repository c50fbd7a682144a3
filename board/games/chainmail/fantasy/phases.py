"""Chainmail's phases at both scales, with the supplement's arts and hooks laid over them."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from board.engine.display import Sighting
from board.engine.events import Marched, Put, Swept
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import FightAll, Order, Refusal, Use
from board.engine.phases import Phase, Who
from board.engine.play import Play
from board.engine.powers import PowerButton, Suggestion
from board.engine.state import State, Unit
from board.games.chainmail import hooks
from board.games.chainmail.counters import Mark
from board.games.chainmail.fantasy.abilities.area_attacks import AreaAttack
from board.games.chainmail.fantasy.arts import Art, PowerTiming
from board.games.chainmail.fantasy.flying_drag import ManFlyingDrag, MassFlyingDrag, diverted
from board.games.chainmail.fantasy.queries import DIVERTED, nature_of
from board.games.chainmail.fantasy.spells.casting import land_the_delayed
from board.games.chainmail.fantasy.spells.in_force import BOOK, each_effect, kept_by, run_out, tend_effects
from board.games.chainmail.ground_costs import barred, pace_of
from board.games.chainmail.man.measure import shot
from board.games.chainmail.man.resolve import melee as duelling
from board.games.chainmail.man.resolve import move as resolve_move
from board.games.chainmail.mass.move_rules import why_halted
from board.games.chainmail.mass.resolve.losses import present
from board.games.chainmail.phases import fire, melee
from board.games.chainmail.queries import as_troops
from board.games.chainmail.scale import scale_of
from board.table.geometry import Point
from rules import words
from rules.fantasy.tables import SPELLS


def arts_of(state: State, unit: Unit, stages: Iterable[PowerTiming]) -> Iterator[tuple[Art, PowerButton]]:
    arts = (art for hook in hooks.hooks_on(state, unit) for art in hook.arts(state, unit))
    fitting = (art for art in arts if art.stage in stages and (art.seeming or not unit.phantom))
    return ((art, power) for art in fitting if (power := art.offer(state, unit)))


class Enchanted(Phase):
    stages: frozenset[PowerTiming]

    def _open_to(self, state: State, unit: Unit) -> list[tuple[Art, PowerButton]]:
        own = unit.side is self.side(state) and state.setup.has_creatures
        return [art for art in arts_of(state, unit, self.stages) if not art[1].why_not] if own else []

    def _art(self, state: State, use: Use) -> tuple[Unit, Art, PowerButton]:
        unit = self.own(state, use.unit)
        for art, power in arts_of(state, unit, self.stages):
            if power.key == use.power.partition("/")[0] and power.why_not:
                raise Refusal(power.why_not)
            if use.power in (dict(power.kinds) or [power.key]):
                points = [it for it in (use.at, use.to) if it]
                if (power.prompts and not use.at) or not all(
                    abs(number) < 1e4 for point in points for number in point
                ):
                    raise Refusal("It must be aimed at the table.")
                return unit, art, power
        raise Refusal(f"{unit.name} can't do that now.")

    def powers(self, state: State, unit: Unit) -> list[PowerButton]:
        """A throw comes first."""
        found = sorted(arts_of(state, unit, self.stages), key=lambda art: not isinstance(art[0], AreaAttack))
        return [power for _, power in found]

    def aiming(self, state: State, use: Use) -> Sighting | None:
        try:
            unit, art, _ = self._art(state, use)
            return art.aim(state, unit, use)
        except Refusal as refusal:
            start = state.units[use.unit].block.centre if use.unit in state.units else (0.0, 0.0)
            return Sighting(None, Swept(start, ()), "", str(refusal))

    def sighting(self, state: State, unit: Unit, point: Point) -> Sighting | None:
        """A throw or a breath is aimed once its owner is chosen, if it has a target and costs no spell."""
        ready = (
            button
            for art, button in self._open_to(state, unit)
            if isinstance(art, AreaAttack) and not button.kinds and art.pressing(state, unit)
        )
        if (power := next(ready, None)) and not kept_by(state, unit):
            return self.aiming(state, Use(unit.id, power.key, point))
        return super().sighting(state, unit, point)

    def can_act(self, state: State, unit: Unit) -> bool:
        return super().can_act(state, unit) or any(
            art.pressing(state, unit) for art, _ in self._open_to(state, unit)
        )

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        return [
            suggestion for art, _ in self._open_to(state, unit) for suggestion in art.suggest(state, unit)
        ]

    def hint(self, state: State, chosen: Unit | None) -> str:
        if PowerTiming.MOVE in self.stages and chosen and (kept := kept_by(state, chosen)):
            return f"If {chosen.name} moves, he lets go of {SPELLS[kept[0].kind].name}."
        if PowerTiming.MOVE in self.stages and chosen and nature_of(state, chosen).grade and not chosen.spent:
            return f"{chosen.name} can move and throw, but must stay still to cast a spell."
        if PowerTiming.MOVE in self.stages or not (chosen and self._open_to(state, chosen)):
            able = PowerTiming.MAGIC in self.stages and any(
                nature_of(state, unit).grade for unit in state.units.values()
            )
            return "Click a unit that can act.  Tab: next" if able else self.prompt
        if self.sighting(state, chosen, chosen.block.centre):
            return "Click the spot to aim at, or choose from the card."
        if self.attacks and super().can_act(state, chosen):
            return "Click the enemy to shoot, or choose from the card."
        return "Choose what to do from the card."

    def begin(self, play: Play) -> None:
        super().begin(play)
        if PowerTiming.MAGIC in self.stages:
            land_the_delayed(play, self.side(play.state))

    def obey(self, play: Play, order: Order) -> None:
        if not isinstance(order, Use):
            super().obey(play, order)
            return
        unit, art, power = self._art(play.state, order)
        if len(power.prompts) > 1 and order.to is None:
            raise Refusal("Show where it is to go.")
        art.aim(play.state, unit, order)
        art.use(play, unit, order)


class Moves(Enchanted, MovePhase):
    stages = frozenset({PowerTiming.MOVE})

    def _own(self, state: State) -> list[str]:
        return [unit.id for unit in state.army(self.side(state))]

    def begin(self, play: Play) -> None:
        super().begin(play)
        hooks.for_each(play, self._own(play.state), lambda hook, unit: hook.move_begins(play, unit))

    def obey(self, play: Play, order: Order) -> None:
        scale, told = scale_of(play.state), len(play.events)
        moves = scale.moves_in(order) if play.state.setup.has_creatures else []
        plain = [move for name, move in moves if not self._divert(play, name, move)]
        if len(plain) == len(moves):
            super().obey(play, order)
        elif len(play.events) == told:
            super().obey(play, scale.joined(plain))
        else:
            with suppress(Refusal):
                super().obey(play, scale.joined(plain))

    def lead_up(self, play: Play, name: str) -> None:
        if play.state.setup.has_creatures:
            _foresee_fear(play, play[name])
        if name in play.state.units:
            super().lead_up(play, name)

    def _divert(self, play: Play, name: str, move: Order) -> bool:
        state = play.state
        try:
            instead = diverted(state, unit := self.own(state, name), move)
        except Refusal:
            return False
        if instead is None:
            return False
        done, why = instead
        inches = math.dist(done.block.centre, unit.block.centre)
        moved = replace(unit, block=done.block, spent=unit.spent + inches).stamped(Mark.MOVED, 1)
        put, cues = Put(moved.stamped(Mark.HALTED, 1, DIVERTED)), [Marched(name, done.track)]
        play.tell(
            unit.side,
            play.state.say(unit, "{name} {move} {}", words.inches(inches)),
            put,
            outcome=why,
            cues=cues,
        )
        scale_of(state).part(play)
        scale_of(state).engage(play, name)
        return True

    def end(self, play: Play) -> None:
        hooks.for_each(play, self._own(play.state), lambda hook, unit: hook.move_ends(play, unit))
        super().end(play)
        if self.who is Who.SECOND and play.state.setup.has_creatures:
            tend_effects(play)
            for effect in each_effect(play):
                if not effect.pending:
                    BOOK[effect.kind].drift(play, effect)
            hooks.for_each(play, play.state.units, lambda hook, unit: hook.all_have_moved(play, unit))
            scale_of(play.state).judge(play)


def _foresee_fear(play: Play, mover: Unit) -> None:
    """The tests that a unit and the enemies that it has met will take. Nobody else's bear on its odds."""
    concerned = {mover.id, *(foe.id for foe in play.state.foes(mover))}
    fearsome = [unit.id for unit in play.state.units.values() if nature_of(play.state, unit).has("fear")]
    for name in fearsome:
        bystanders = (unit for unit in play.state.units.values() if unit.id not in concerned)
        play.put(*(unit.marked(Mark.FEARED, name) for unit in bystanders))
    for unit in present(play, fearsome):
        hooks.ABILITIES["fear"].all_have_moved(play, unit)


class Closing(Phase):
    """The last phase of the turn."""

    def end(self, play: Play) -> None:
        if play.state.setup.has_creatures:
            self.obey(play, FightAll())
            tend_effects(play)
            hooks.for_each(play, play.state.units, lambda hook, unit: hook.turn_ends(play, unit))
            run_out(play)
        super().end(play)


class MassMoves(Moves, melee.MassMovePhase):
    drag_rules = MassFlyingDrag(barred, pace_of, why_halted)


class MassArtillery(Enchanted, fire.ArtilleryPhase):
    stages = frozenset({PowerTiming.MAGIC})

    def title(self, state: State) -> str:
        troops = [as_troops(troop) for troop in state.setup.troops.values()]
        if not any(troop.breed.grade for troop in troops):
            return self.name
        return (
            "Magic, artillery"
            if any(troop.engine or troop.breed.has("rocks") for troop in troops)
            else "Magic"
        )

    def way_on(self, state: State) -> str:
        return self.button if self.title(state) == self.name else "End the phase"


class MassMissiles(Enchanted, fire.MissilePhase):
    stages = frozenset({PowerTiming.MISSILES})


class MassMelee(Closing, melee.MeleePhase):
    pass


class ManMoves(Moves, resolve_move.ManMovePhase):
    drag_rules = ManFlyingDrag()


class ManMissiles(Enchanted, shot.ManMissilePhase):
    stages = frozenset({PowerTiming.MAGIC, PowerTiming.MISSILES})


class ManMelee(Closing, duelling.ManMeleePhase):
    pass
