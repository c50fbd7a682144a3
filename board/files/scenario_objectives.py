"""A scenario's objectives: their form in the file, and finding the units that they name."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from board import limits
from board.engine.orders import Refusal
from board.engine.setting_up import Recruits
from board.engine.state import Objective
from board.engine.victory import owner_of_named
from board.files.names import key_of, nearest, tidy_name
from board.table.edges import TableEdge
from board.table.errors import BadInput
from board.table.sides import Side

Turns = Annotated[int, Meta(ge=1, le=limits.MOST_TURNS)]
KEYS_OF_KIND = {"at": ("name", "radius", "turns"), "exit": ("points",), "slay": (), "protect": ()}
"""The key that gives each kind of objective, and the keys that may go with it."""


class ObjectiveForm(Struct, forbid_unknown_fields=True, omit_defaults=True):
    side: Side
    at: tuple[float, float] | None = None
    name: str | None = None
    radius: Annotated[float, Meta(gt=0, le=limits.ROLLED_INCHES)] | None = None
    turns: Turns | None = None
    exit: TableEdge | None = None
    points: Annotated[float, Meta(gt=0, le=limits.MOST_BUDGET)] | None = None
    slay: str | None = None
    protect: str | None = None


def objective_of(form: ObjectiveForm, width: float, height: float) -> Objective:
    given = [key for key in form.__struct_fields__ if key != "side" and getattr(form, key) is not None]
    kinds = [key for key in KEYS_OF_KIND if key in given]
    if len(kinds) != 1:
        raise BadInput('an objective needs just one of "at", "exit", "slay" and "protect".')
    if stray := [key for key in given if key not in (kinds[0], *KEYS_OF_KIND[kinds[0]])]:
        raise BadInput(f'an objective that has "{kinds[0]}" takes no "{stray[0]}".')
    if form.at:
        name = tidy_name(form.name or "the objective")
        if not (0 <= form.at[0] <= width and 0 <= form.at[1] <= height):
            raise BadInput(f"{name} is off the table, which is {width:g} by {height:g} inches.")
        return Objective(name, form.side, form.at, form.radius or 3.0, form.turns or 1)
    if form.exit:
        if not form.points:
            raise BadInput('"exit" needs the "points" that must leave by that edge.')
        return Objective(f"the {form.exit} edge", form.side, kind="exit", edge=form.exit, points=form.points)
    if form.slay is not None:
        return Objective(tidy_name(form.slay), form.side, kind="slay")
    return Objective(tidy_name(form.protect or ""), form.side, kind="protect")


def form_of(objective: Objective) -> ObjectiveForm:
    match objective.kind:
        case "hold":
            return ObjectiveForm(
                objective.side, objective.at, objective.name, objective.radius, objective.turns
            )
        case "exit":
            return ObjectiveForm(objective.side, exit=objective.edge, points=objective.points)
        case "slay":
            return ObjectiveForm(objective.side, slay=objective.name)
        case "protect":
            return ObjectiveForm(objective.side, protect=objective.name)


def for_armies(objective: Objective, armies: Mapping[Side, Sequence[Recruits]]) -> Objective:
    """The objective with the id of any unit that it names. Refuses one that these armies could not meet."""
    if objective.kind == "exit":
        worth = sum(unit.troop.price(unit.figures) for unit in armies[objective.side])
        if objective.points > worth:
            raise Refusal(f"{objective.side.label} must exit {objective.points:g} points, but has {worth:g}.")
    if objective.kind not in ("slay", "protect"):
        return objective
    side = owner_of_named(objective)
    names = [unit.name or unit.troop.unit_name for unit in armies[side]]
    numbers = [number for number, name in enumerate(names, start=1) if key_of(name) == key_of(objective.name)]
    if not numbers:
        hint = nearest(objective.name, {key_of(name): name for name in names})
        raise Refusal(
            f'{side.label} has no unit called "{objective.name}" to {objective.kind}. {hint}'.strip()
        )
    if len(numbers) > 1:
        raise Refusal(
            f'{side.label} has several units called "{objective.name}". Give one a name of its own.'
        )
    return replace(objective, unit=f"{side}-{numbers[0]}")
