"""Whether to join a melee that is near."""

from board.bot.special_orders.risks import exchange_among, points_of
from board.bot.special_orders.specialist import Situation, Specialist
from board.engine.state import Question
from board.games.chainmail.mass.joining import JOINING
from board.games.chainmail.mass.measure.melee import melee_of
from board.games.chainmail.queries import nearest_enemies, troops_of

CLEAR_CUT = 0.15
"""The share of its points by which joining must be better or worse, to overturn the usual answer."""
JOIN, STAY_OUT = 0, 1


class Joining(Specialist):
    """Shooters join if their numbers would turn the melee, and other troops stay out of one that is lost."""

    question = JOINING

    def answer(self, situation: Situation, question: Question) -> tuple[int, str] | None:
        view = situation.view
        unit = view.units.get(question.unit or "")
        enemy = unit and next((enemy for enemy in nearest_enemies(view, unit) if view.foes(enemy)), None)
        if not (unit and enemy) or troops_of(view, unit).creature_traits.grade or unit.hidden:
            return None
        names = {each.id for each in melee_of(view, enemy.id)}
        pairs = [
            (view.units[fight.attacker], view.units[fight.defender])
            for fight in view.engagements
            if fight.attacker in names
        ]
        attacks = [
            (attacker, target, target.block.frame.quarter_of(attacker.block.centre))
            for attacker, target in (*pairs, (unit, enemy))
        ]
        gain = (
            exchange_among(view, unit.side, attacks).gain - exchange_among(view, unit.side, attacks[:-1]).gain
        )
        if question.standing == STAY_OUT and gain > CLEAR_CUT * points_of(view, unit):
            return JOIN, f"{unit.name}: join in, to turn the melee against {enemy.name}"
        if question.standing == JOIN and gain < -CLEAR_CUT * points_of(view, unit):
            return STAY_OUT, f"{unit.name}: stay out of a melee that is lost"
        return None
