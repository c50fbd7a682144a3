"""The page of the quick-reference sheet that a battle with written orders has."""

from board.engine.guide import ReferenceTable
from board.engine.state import State
from board.games.chainmail.written.option import has_written_orders
from rules import words
from rules.chainmail.written_orders import WRITTEN


def written_order_pages(state: State) -> dict[str, list[ReferenceTable]]:
    if not has_written_orders(state.setup):
        return {}
    return {"Written orders": [_orders(), _movement(state.setup.terrain.single_figures)]}


def _orders() -> ReferenceTable:
    rows = [
        ("Stand", "Give no order.", "Missile troops shoot at the half-move, at an enemy that has moved."),
        ("March", "Drag the unit, or its ghost.", "It spends the cost of its march evenly over the move."),
        ("Charge", "Drop it on an enemy.", "It runs at full speed, and aims again at the half-move."),
        ("Split move", "Drag it, click an enemy, and drag the ghost on.", "It shoots at the half-move."),
        (
            "Charge if charged",
            f"Press Countercharge, or Guard a friend within {words.inches(WRITTEN.ward_within)}.",
            "Horse stands until the half-move, and then charges an enemy that is charging its ward.",
        ),
    ]
    note = "Nothing moves until both sides have sealed their orders. Delete rubs one out."
    return ReferenceTable("Orders", ("", "To write it", "What it does"), rows, note)


def _movement(single_figures: bool) -> ReferenceTable:
    meeting = "Both stop. A unit whose front touches is an attacker, and both may be."
    if single_figures:
        meeting = f"Both stop within {words.inches(WRITTEN.men_stop_within)}. He who charged is the attacker."
    bonuses = f"foot add {WRITTEN.both_charging_foot} and horse {WRITTEN.both_charging_horse}"
    rows = [
        ("Enemies meet", meeting),
        ("Both are charging", f"Each has impetus. In the test against horse, {bonuses}."),
        ("Friends meet", "The one that runs into the other waits. A charge ends there."),
        ("A charge misses", "It runs its whole distance, and still counts as a charge."),
        ("A charge comes early", "Standing missile troops shoot just before it arrives."),
    ]
    note = "Afterwards the sides roll off, and the winner aims and chooses first."
    return ReferenceTable("While both sides move", ("When", "Then"), rows, note)
