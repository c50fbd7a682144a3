"""The strongest bot. It plans the whole move together, and judges it by the enemy's best reply."""

from board.bot.captain import Captain
from board.bot.foresight import Foresight
from board.bot.judgement import Judgement
from board.bot.options import Option
from board.engine.marching import Marching
from board.engine.state import State, Unit


class General(Captain):
    judge = Foresight
    thorough = True

    def forethought(self, view: State, marching: Marching, judgement: Judgement) -> None:
        """Drafts every unit's move. Each is thought over again, beside the others, when its order is due."""
        army = sorted(view.army(judgement.sketch.side), key=lambda unit: self.precedence(view, unit))
        free = [unit for unit in army if not (view.foes(unit) or marching.why_fixed(view, unit))]
        attacks: dict[str, list[tuple[Unit, Option]]] = {}
        for unit in free:
            options = self.options(view, unit, marching, judgement)
            judgement.plan[unit.id] = max(options, key=judgement.score)
            for option in options:
                if option.target and not option.steps:
                    attacks.setdefault(option.target.id, []).append((unit, option))
        for able in attacks.values():
            self._combine(judgement, able)

    def _combine(self, judgement: Judgement, able: list[tuple[Unit, Option]]) -> None:
        """Two may do well together against an enemy that neither would attack alone."""
        plan, pieces = judgement.plan, judgement.sketch.pieces
        for at, (unit, option) in enumerate(able[:4]):
            for other, support in able[at + 1 : 4]:
                if other is unit or (plan[unit.id].target and plan[other.id].target):
                    continue
                judgement.attend(pieces[unit.id])
                before, kept = judgement.score(plan[unit.id]), plan[other.id]
                plan[other.id] = support
                judgement.attend(pieces[unit.id])
                if judgement.score(option) > before:
                    plan[unit.id] = option
                else:
                    plan[other.id] = kept
