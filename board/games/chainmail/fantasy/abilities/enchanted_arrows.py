"""Enchanted arrows, and a hero's shot at a dragon."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from board.engine.events import Flew
from board.engine.orders import Refusal, Use
from board.engine.play import Play
from board.engine.powers import PlannedUse, PowerButton, PowerRange, Suggestion
from board.engine.state import State, Unit
from board.games.chainmail import counters
from board.games.chainmail.fantasy.queries import creature_traits_of, drive_back, unit_at, worth
from board.games.chainmail.ground_costs import SIGHT
from board.games.chainmail.hooks import TableRule
from board.games.chainmail.mass.measure.volley import check_target, firers_in, range_at
from board.games.chainmail.mass.resolve.losses import hit
from board.games.chainmail.powers import ChainmailPower, PowerTiming, point_of
from board.games.chainmail.queries import standing, troops_of
from board.games.chainmail.scale import scale_of
from board.table.sight import sight
from rules.fantasy.combat import arrow_pool
from rules.fantasy.tables import NUMBERS
from rules.forecast import Forecast, LossOdds
from rules.pools import Contest, Line, Modifier, repeated
from rules.procedure import Roll


class ArrowProof(TableRule):
    def why_safe(self, state: State, unit: Unit) -> str | None:
        nature = creature_traits_of(state, unit)
        if nature.normal_missiles:
            return None
        if nature.kin == "dragon" and unit.aloft:
            return "can't be harmed by normal missiles, but a hero with a bow has a Dragon shot"
        return "can't be harmed by normal missiles"


def _arrows_left(state: State, unit: Unit) -> int:
    return (
        NUMBERS.arrows - unit.get(counters.ARROWS)
        if creature_traits_of(state, unit).has("enchanted_arrows")
        else 0
    )


class EnchantedArrow(ChainmailPower):
    timing = PowerTiming.MISSILES
    key, label = "enchanted_arrows", "Enchanted arrow"

    def pool(self, state: State, unit: Unit, target: Unit) -> Contest | None:
        """None if it can't miss."""
        if not creature_traits_of(state, target).fantastic:
            return None
        return arrow_pool(creature_traits_of(state, unit), creature_traits_of(state, target))

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        left = _arrows_left(state, unit)
        why_not = scale_of(state).shooting.why_no_shot(state, unit) or ("" if left else "None are left.")
        tip = "Always kills normal troops, and rolls on the Fantasy Combat Table against the rest"
        return PowerButton(
            self.key, f"Magic arrow ({left})", tip, ("Click the enemy to shoot.",), why_not=why_not
        )

    def reach(self, state: State, unit: Unit) -> float:
        return range_at(state, unit)

    def range_of(self, state: State, unit: Unit) -> PowerRange:
        return PowerRange(unit.block.frame.outline, self.reach(state, unit))

    def use_against(self, state: State, unit: Unit, enemy: Unit) -> Use | None:
        harmless = not self._forecast(state, unit, enemy).loss_odds[0].expected
        return None if harmless else Use(unit.id, self.key, enemy.block.stands[0].centre)

    def _target(self, state: State, unit: Unit, use: Use) -> Unit:
        if (target := unit_at(state, point_of(use), unit.side)) is None:
            raise Refusal("Point at an enemy.")
        check_target(state, unit, target)
        if not (
            unit.aloft
            or target.aloft
            or sight(state.survey, SIGHT).sees(unit.block.pose.point, [target.block.centre])[0]
        ):
            raise Refusal(f"{unit.name} can't see {target.name}.")
        return target

    def _shooters(self, state: State, unit: Unit, target: Unit) -> int:
        return 1 if unit.figures == 1 else firers_in(state, unit, target, list(range(unit.block.files)))

    def measure(self, state: State, unit: Unit, use: Use) -> PlannedUse:
        target = self._target(state, unit, use)
        shoot, odds = partial(self._shoot, unit, target), partial(self._forecast, state, unit, target)
        return PlannedUse(shoot, self.label, (target.block.frame.outline,), odds, "holy")

    def _forecast(self, state: State, unit: Unit, target: Unit) -> Forecast:
        pool = self.pool(state, unit, target)
        kills = Roll("", "", (pool,)).chances().get(2, 0.0) if pool else 1.0
        chances, most = repeated([1 - kills, kills], self._shooters(state, unit, target)), standing(target)
        losses = (
            *map(float, chances[:most]),
            *([float(chances[most:].sum())] if len(chances) > most else []),
        )
        odds = LossOdds(target.name, losses, sum(losses[most:]), "killed")
        lines = pool.lines() if pool else [Line("Each arrow kills")]
        return Forecast(f"{self.label} at {target.name}", tuple(lines), (odds,), singly=most == 1)

    def _shoot(self, unit: Unit, target: Unit, play: Play) -> None:
        state = play.state
        pool, shooters = self.pool(state, unit, target), self._shooters(state, unit, target)
        results = [
            play.throw(Roll(unit.id, self.label.lower(), (pool,))) if pool else 2 for _ in range(shooters)
        ]
        killed = min(standing(target), results.count(2))
        play.put(self.after(state, unit.add(counters.SHOTS, 1)))
        outcome = f"{killed} killed" if killed else "driven back" if 1 in results else "no effect"
        cues = [Flew(((unit.block.centre, target.block.centre),))]
        play.tell(
            unit.side,
            f"{self.label}: {unit.name} at {target.name}",
            hit(target, killed),
            outcome=outcome,
            cues=cues,
        )
        if 1 in results:
            drive_back(play, play[target.id], unit.block.centre)

    def after(self, state: State, unit: Unit) -> Unit:
        return unit.add(counters.ARROWS, 1) if _arrows_left(state, unit) else unit

    def suggest(self, state: State, unit: Unit) -> Iterable[Suggestion]:
        for enemy in state.enemies(unit):
            with suppress(Refusal):
                use = Use(unit.id, self.key, enemy.block.centre)
                forecast = self.measure(state, unit, use).odds()
                gain = forecast.loss_odds[0].expected * worth(state, enemy) if forecast else 0
                if gain > 1:
                    yield Suggestion(use, f"It may kill {enemy.name}", gain)

    def holds_up_phase(self, state: State, unit: Unit) -> bool:
        for enemy in state.enemies(unit):
            with suppress(Refusal):
                return bool(self._target(state, unit, Use(unit.id, self.key, enemy.block.centre)))
        return False


class DragonShot(EnchantedArrow):
    key, label = "dragon_shot", "Dragon shot"

    def pool(self, state: State, unit: Unit, target: Unit) -> Contest | None:
        enchanted = (Modifier("Enchanted arrow", NUMBERS.arrow_bonus),) if _arrows_left(state, unit) else ()
        score = round(creature_traits_of(state, unit).number("dragon_shot"))
        return Contest(dice=2, score=score, modifiers=enchanted, against="a flying dragon", drives=False)

    def offer(self, state: State, unit: Unit) -> PowerButton | None:
        if not (
            troops_of(state, unit).missile
            and any(creature_traits_of(state, enemy).kin == "dragon" for enemy in state.enemies(unit))
        ):
            return None
        why_not = scale_of(state).shooting.why_no_shot(state, unit) or (
            "Once a turn." if unit.get(counters.ACTED) else ""
        )
        tip = f"Kills a flying dragon on {creature_traits_of(state, unit).number('dragon_shot'):g} or more"
        return PowerButton(self.key, self.label, tip, ("Click the dragon.",), why_not=why_not)

    def reach(self, state: State, unit: Unit) -> float:
        """Its range at anything in the air."""
        return range_at(state, unit, replace(unit, aloft=True))

    def _target(self, state: State, unit: Unit, use: Use) -> Unit:
        target = super()._target(state, unit, use)
        if not (target.aloft and creature_traits_of(state, target).kin == "dragon"):
            raise Refusal("Only at a dragon in the air.")
        return target

    def after(self, state: State, unit: Unit) -> Unit:
        return super().after(state, unit).set(counters.ACTED, True)
