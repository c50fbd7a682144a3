"""A side's survivors, as an army list for the next battle."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from board.engine.games import referee_of
from board.engine.muster_roll import NamedCharacter
from board.engine.setting_up import Recruits, plain_name
from board.engine.state import State, Unit
from board.files.armies import Army, with_warnings
from board.files.army_text import army_text
from board.files.muster_rolls import can_hold_characters, least_head_count, with_characters
from board.files.my_types import is_used_in
from board.files.names import tidy_name
from board.files.own_troops import may_replace
from board.files.units import TroopCatalogue
from board.limits import MOST_FIGURES
from board.review.campaign_losses import CampaignFate, UnitLosses, army_losses
from board.review.record import BattleRecord
from board.table.errors import BadInput
from board.table.sides import Side
from rules import words
from rules.profiles import Profile

SUFFIX = " (survivors)"
LETTER = r"(?: [A-Z]\d*)?"
"""It tells apart units that would share a name."""


class Survivors(NamedTuple):
    army: Army
    source: str
    """A sentence that says which battle they come from."""
    left_out: tuple[str, ...]
    """A sentence for any who lived, but whom the list can't hold."""

    @property
    def text(self) -> str:
        return army_text(self.army, [f"# {note}" for note in (self.source, *self.left_out)])


def survivors_of(record: BattleRecord, side: Side, with_fled: bool) -> Survivors:
    """Prisoners and siege equipment stay behind. Raises BadInput if not a figure is left."""
    opening, referee = record.battle.opening, referee_of(record.end)
    kept = {CampaignFate.STANDING, CampaignFate.SCATTERED} if with_fled else {CampaignFate.STANDING}
    living = [losses for losses in army_losses(record, side).units if kept & losses.counts.keys()]
    units = {losses.mustered[0].id: _recruits(record.end, losses, kept) for losses in living}
    types = _own_types(TroopCatalogue(referee), [unit.troop for unit in units.values()])
    for losses in living:
        _rejoin_leader(opening, losses.mustered[0], units)
    whole, notes = _without_remnants(list(units.values()))
    if not whole:
        beyond = "" if with_fled else ", without those who fled"
        raise BadInput(f"{side.label} has too few survivors to make a figure{beyond}.")
    name = tidy_name(opening.setup.armies[side].removesuffix(SUFFIX)[:45] + SUFFIX)
    used = tuple(troop for troop in types if is_used_in(troop, (unit.troop for unit in whole)))
    army = Army(name, referee, tuple(whole), types=used)
    source = f"After {tidy_name(opening.setup.title)}, {'with' if with_fled else 'without'} those who fled."
    return Survivors(with_warnings(army, None), source, tuple(notes))


def _recruits(end: State, losses: UnitLosses, kept: Collection[CampaignFate]) -> Recruits:
    """With a head count wherever its creatures no longer make whole figures, even if they are too few."""
    troop, first = losses.troop, losses.mustered[0]
    left, each = sum(losses.counts[fate] for fate in kept), troop.creatures_per_figure(end.setup.options)
    unit = Recruits(troop, max(1, left // each), name=_listed_name(losses))
    if first.muster_roll.head_count:
        unit = unit.with_head_count(left)
    elif left % each and not troop.crew:
        unit = unit.with_head_count(left * troop.creatures_per_figure() // each)
    files = first.block.files
    if 1 < files <= unit.figures and files != referee_of(end).usual_files(troop, first.mustered):
        unit = unit._replace(files=files)
    living = [character for character in losses.characters if character.fate in kept]
    return unit.with_roll(
        characters=tuple(character.among_men for character in living if character.among_men),
        hit_points=losses.individual.hit_points_left if losses.individual else 0,
    )


def _listed_name(losses: UnitLosses) -> str | None:
    """The name that its list gave it, and not one that was made for it as it was mustered."""
    unnamed = [unit for unit in losses.mustered if not unit.muster_roll.characters]
    unit = (unnamed or losses.mustered)[0]
    if any(unit.name == character.name for character in unit.muster_roll.characters):
        return None
    name = re.sub(r" ?\d+$", "", unit.name) if unit.group else unit.name
    plain = "|".join(re.escape(plain_name(Recruits(losses.troop, figures))) for figures in (1, 2))
    return None if re.fullmatch(rf"(?:{unit.side.label} )?(?:{plain}){LETTER}", name) else name


def _rejoin_leader(opening: State, host: Unit, units: dict[str, Recruits]) -> None:
    """A leader who came in a unit's line goes back into it, if both have lived."""
    listed = {unit.id: unit for unit in (*opening.units.values(), *opening.off_table)}
    leader, unit = host.leader, units.get(host.id)
    if not (leader and host.id in listed and leader.id not in listed):
        return
    if unit and leader.id in units and not _is_remnant(unit):
        units[host.id] = unit._replace(troop=opening.troop(listed[host.id]))
        del units[leader.id]


def _is_remnant(unit: Recruits) -> bool:
    return 0 < unit.muster_roll.head_count < least_head_count(unit)


def _without_remnants(units: Sequence[Recruits]) -> tuple[list[Recruits], list[str]]:
    """Those too few for a figure join others of their type, and their named men any unit that has room."""
    whole = [unit for unit in units if not _is_remnant(unit)]
    remnants: dict[str, Recruits] = {}
    strays: list[NamedCharacter] = []
    for unit in filter(_is_remnant, units):
        kind, strays = unit.troop.name, [*strays, *unit.muster_roll.characters]
        kin = (place for place, other in enumerate(whole) if _takes_in(other, kind))
        if (place := next(kin, None)) is not None:
            whole[place] = _joined(whole[place], unit)
            continue
        remnants[kind] = _joined(remnants[kind], unit) if kind in remnants else unit.with_roll(characters=())
        if not _is_remnant(remnants[kind]):
            whole.append(remnants.pop(kind))
    notes = [
        f"Too few for a figure: {words.count(unit.muster_roll.head_count, 'creature')} of {kind}."
        for kind, unit in remnants.items()
    ]
    for character in strays:
        place = next((place for place, unit in enumerate(whole) if can_hold_characters(unit, 1)), None)
        if place is None:
            notes.append(f"{character} lives, but has no unit to serve in.")
        else:
            whole[place] = with_characters(whole[place], [character])
    return whole, notes


def _takes_in(unit: Recruits, kind: str) -> bool:
    return kind in (unit.troop.name, unit.troop.unit_name) and unit.figures < MOST_FIGURES


def _joined(unit: Recruits, remnant: Recruits) -> Recruits:
    own = unit.muster_roll.head_count or unit.figures * unit.troop.creatures_per_figure()
    return unit.with_head_count(own + remnant.muster_roll.head_count)


def _own_types(book: TroopCatalogue, troops: Sequence[Profile]) -> list[Profile]:
    """Those that the list must carry. One of the book's goes by name, even if it has been corrected since."""

    def is_own(troop: Profile) -> bool:
        listed = book.by_name(troop.name)
        if listed is None or listed.name != troop.name:
            return True
        return listed != troop and may_replace(book.referee, listed, troop)

    return [troop for troop in {troop.name: troop for troop in troops}.values() if is_own(troop)]
