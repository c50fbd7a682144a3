"""The tests that one unit takes: for losses, for a charge, and to rally."""

import math
from enum import Enum

from msgspec import Struct

from rules.chainmail.body import Body
from rules.chainmail.melee import Edge
from rules.chainmail.numbers import NUMBERS, PACKAGE
from rules.chainmail.written_orders import WRITTEN
from rules.fantasy.abilities import is_fearless
from rules.pools import AtMost, Check, Modifier
from rules.procedure import Procedure, Roll
from rules.tables import read_rows, read_table


class RallyRow(Struct, frozen=True):
    flight_turn: int
    case: str
    rally_die_min: int = 0
    rally_die_max: int = 0


CHARGE_SCORES = {row["charge_row"]: row for row in read_rows(PACKAGE, "charge-morale.csv")}
RALLY = {row.flight_turn: row for row in read_table(PACKAGE, "rally.csv", RallyRow) if "auto" not in row.case}
LAST_FLIGHT = max(RALLY)
"""A unit is removed instead of making this one."""


class Strain(Enum):
    """What a unit's losses call for."""

    NOTHING = 0
    TEST = 1
    REMOVAL = 2


def _passes(body: Body, purpose: str, score: int, *modifiers: Modifier) -> Procedure[bool]:
    check = Check(dice=2, score=score, modifiers=(*modifiers, *body.morale_modifiers(2)))
    return bool((yield Roll(body.id, purpose, (check,))))


def loss_line(body: Body) -> int:
    """The losses at which a unit tests, or if it has passed its test is removed."""
    return math.ceil(body.mustered * (2 if body.tested else 1) / body.troops.loss_divisor)


def strain(body: Body) -> Strain:
    if body.nature.fantastic and body.figures:
        return Strain.NOTHING
    lost = (body.mustered - body.figures) * body.troops.loss_divisor
    if lost >= 2 * body.mustered or not body.figures:
        return Strain.REMOVAL
    return Strain.TEST if lost >= body.mustered and not body.tested else Strain.NOTHING


def loss_test(body: Body, purpose: str = "loss test", *modifiers: Modifier) -> Procedure[bool]:
    return _passes(body, purpose, body.troops.loss_score, *modifiers)


def survives_losses(body: Body) -> Procedure[bool]:
    due = strain(body)
    return (yield from loss_test(body)) if due is Strain.TEST else due is Strain.NOTHING


def charge_test(body: Body, charger: Body, edge: Edge, both_charging: bool = False) -> Procedure[bool] | None:
    """The roll to stand against a charge, if the charge calls for one."""
    if body.nature.fantastic or is_fearless(body.nature):
        return None
    if charger.troops.has("swiss") and not charger.open_order and not body.troops.has("swiss"):
        return loss_test(body, f"pike charge/{charger.id}")
    braced = body.troops.has("swiss") and body.troops.pole_arms and edge == "front"
    if not charger.troops.mounted or charger.troops.melee_class[1] == "F" or braced:
        return None
    score = int(CHARGE_SCORES[body.troops.charge_row][f"vs_{charger.troops.melee_class}"])
    turned = {"flank": NUMBERS.charged_in_flank, "rear": NUMBERS.charged_in_rear}
    modifiers = [Modifier(edge.capitalize(), turned[edge])] if edge in turned else []
    if both_charging:
        bonus = WRITTEN.both_charging_horse if body.troops.mounted else WRITTEN.both_charging_foot
        modifiers.append(Modifier("Both charging", bonus))
    return _passes(body, f"cavalry charge/{charger.id}", score, *modifiers)


def rallies(body: Body, flights: int) -> Procedure[bool]:
    """At the start of a turn, after more than one flight."""
    check = Check(dice=1, score=RALLY[flights].rally_die_min, modifiers=body.morale_modifiers(1))
    return bool((yield Roll(body.id, "rally", (check,))))


def rallies_at_bay(body: Body) -> Procedure[bool]:
    """When attacked before it has rallied. A low roll is wanted, so a bonus widens the range."""
    most = RALLY[1].rally_die_max + sum(modifier.value for modifier in body.morale_modifiers(1))
    return bool((yield Roll(body.id, "rally under attack", (AtMost(dice=1, score=most),))))
