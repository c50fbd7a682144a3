"""The odds of a drag: all that would happen on the way, and then the attack that it leads to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from board.engine.assault.outlook import NEXT_TURN, assault_outlook
from board.engine.assault.upkeep import settle_assault
from board.engine.branching import Branch, Branches, TooManyBranches, branches_of
from board.engine.games import referee_of
from board.engine.movement.drag import Drag, DragPlan
from board.engine.movement.move_phase import MovePhase
from board.engine.orders import Refusal
from board.engine.play import Play
from board.engine.state import State, Unit
from board.engine.written_orders import WritingPhase
from rules import words
from rules.forecast import Forecast, LossOdds, blended, summed_loss_odds
from rules.pools import Check, Line, Stroke

ON_THE_WAY = "On the way"
MOST_RUNS = 600
"""Of one unit's move. A group has fewer, since each run moves them all."""


def outlook(view: State, plan: DragPlan) -> list[Forecast]:
    """From what the mover's side knows, with every question given its standing answer."""
    try:
        return _forecasts(view, plan, MOST_RUNS // max(1, len(plan.ghosts)))
    except TooManyBranches:
        advice = " Drag them one at a time to see the odds." if len(plan.ghosts) > 1 else ""
        return [Forecast(ON_THE_WAY, (Line(f"Too many dice would be rolled to sum them.{advice}"),), ())]


def quick_outlook(view: State, plan: DragPlan) -> list[Forecast] | None:
    """The outlook of a move on which no dice are rolled. None for any other, which may be slow to sum."""
    try:
        return _forecasts(view, plan, most_runs=1)
    except TooManyBranches:
        return None


def plan_and_outlook(view: State, names: Sequence[str], drag: Drag) -> tuple[DragPlan, list[Forecast]]:
    """Plans a drag by the rules of the present phase, and works out its odds."""
    drag_rules = referee_of(view).phase(view).drag_rules
    assert drag_rules
    plan = drag_rules.drag(view, [view.units[name] for name in names], drag)
    return plan, outlook(view, plan)


def _forecasts(view: State, plan: DragPlan, most_runs: int) -> list[Forecast]:
    referee, order = referee_of(view), plan.order
    phase, movers = referee.phase(view), [ghost.unit for ghost in plan.ghosts]
    if order and isinstance(phase, WritingPhase):
        ordinary = phase.as_ordinary(view, order)
        cards = _forecasts(ordinary[0], plan._replace(order=ordinary[1]), most_runs) if ordinary else []
        return [card._replace(title=f"If they stand: {card.title}") for card in cards[:1]] + cards[1:]
    if not (order and movers and isinstance(phase, MovePhase)):
        return []

    def move(play: Play) -> None:
        phase.obey(play, order)
        if not play.state.result:
            settle_assault(play, view)
            referee.after_order(play, view)
        for name in movers:
            if name in play.state.units and not play.state.result:
                phase.lead_up(play, name)

    try:
        branches = branches_of(view, move, most_runs)
    except Refusal:
        return []
    way = _on_the_way(view, movers, branches, not referee.formation.has_ranks)
    attack = _attack(phase, movers[0], branches.ends) if len(movers) == 1 else None
    if way and attack and not attack.title.startswith(NEXT_TURN):
        attack = attack._replace(title=f"Then: {attack.title}")
    return [card for card in (way, attack) if card]


def _attack(phase: MovePhase, name: str, ends: Sequence[Branch]) -> Forecast | None:
    """Over all the ways in which the move may end. Where it leads to no attack, nobody loses anything."""
    attacks = []
    for chance, state, _ in ends:
        unit = state.units.get(name)
        forecast = unit and (
            assault_outlook(state, unit, phase.next_attack) or phase.next_attack(state, unit)
        )
        if forecast:
            attacks.append((chance, forecast))
    return blended(attacks) if attacks else None


def _on_the_way(view: State, movers: Sequence[str], branches: Branches, singly: bool) -> Forecast | None:
    lines, brief = [], []
    for headline, roll, state in branches.rolls:
        if roll.roller in movers and state.units[roll.roller].figures < view.units[roll.roller].figures:
            continue  # a test for losses differs with the losses, and the loss odds count it
        if all(isinstance(pool, Check) for pool in roll.pools):
            verb = "hit" if isinstance(roll.pools[0], Stroke) else "pass"
            heading = Line(headline, f"{words.percent(1 - roll.chances().get(0, 0.0))} {verb}")
            lines.append(heading)
        else:
            heading = Line(headline)
            lines += [heading._replace(total=True), *(line._replace(total=False) for line in roll.lines())]
        brief.append(heading)
    forgone = list(_forgone(view, branches))
    loss_odds, breaks = [], []
    if branches.rolls:
        for unit in view.units.values():
            unit_odds = _loss_odds_of(unit, branches.ends)
            if unit_odds.expected and not singly:
                loss_odds.append(unit_odds)
                continue
            if unit_odds.expected:
                loss_odds.append(unit_odds._replace(broken=unit_odds.expected, fate="dead"))
            if (fled := unit_odds.broken - unit_odds.expected) > 1e-12:
                breaks.append((view.say(unit, "{name} {flee}" if singly else "{name} {break}"), fled))
    if not (lines or forgone or loss_odds):
        return None
    breaks.sort(key=lambda result: -result[1])
    if len(brief) > 4:
        brief[3:] = [Line(f"And {len(brief) - 3} more rolls")]
    notes = forgone
    if len(loss_odds) == 1 and not singly:  # a card names the units only when it has several
        notes = [*forgone, Line(f"Losses of {loss_odds[0].unit}", total=True)]
    return Forecast(ON_THE_WAY, (*lines, *notes), tuple(loss_odds), tuple(breaks), (*brief, *notes), singly)


def _forgone(view: State, branches: Branches) -> Iterator[Line]:
    """What the enemy could do to the move, but by his standing answer does not."""
    side = referee_of(view).acting(view)
    rollers = {told.roll.roller for told in branches.rolls}
    names = defaultdict(list)
    for question in branches.questions:
        if question.side is not side and question.standing and question.unit and question.unit not in rollers:
            names[question.kind].append(view.units[question.unit].name)
    for kind, units in names.items():
        who = words.listed(units) if len(units) < 3 else f"{units[0]} and {len(units) - 1} others"
        yield Line(f"Not counted: {kind} by {who}, if the enemy chooses it")


def _loss_odds_of(unit: Unit, ends: Sequence[Branch]) -> LossOdds:
    def fate(end: Branch) -> tuple[int, bool]:
        if last := end.removed.get(unit.id):
            return min(unit.figures, unit.figures - last.figures + last.hits), True
        after = end.state.units.get(unit.id, unit)
        return unit.figures - after.figures, after.routed and not unit.routed

    return summed_loss_odds(unit.name, ((fate(end), end.chance) for end in ends), "routed or dead")
