"""One unit as an army list gives it: its type with any extras, its numbers and its name."""

import difflib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from board.engine.muster_roll import NamedCharacter
from board.engine.orders import Refusal
from board.engine.referee import Extra, Referee
from board.engine.setting_up import Recruits
from board.files import synonyms
from board.files.character_phrases import USUAL_CLASS, Rank, character_name, character_span
from board.files.characters import Character, character_type, has_own_figure
from board.files.equipment_phrases import ON_A_UNIT, equipment_of, written_piece
from board.files.game_files import KIT_SEPARATOR, KitReader, files_for
from board.files.muster_rolls import with_characters, with_hit_points
from board.files.names import find_troop, key_of, nearest, spellings, with_own, words_of
from board.files.unit_lines import COUNT, Entry, parse_line
from board.files.unit_numbers import (
    check_not_a_size,
    counted_units,
    values_without_price,
    whole_number,
    wrong_costs,
)
from board.limits import MOST_HIT_POINTS, MOST_UNITS
from board.table.errors import BadInput
from rules import words
from rules.profiles import Profile
from rules.siege.equipment import why_not_brought

Thing = TypeVar("Thing")

USUAL = 'A line should read like "12 Pikemen, 6 files".'
MOST_PARTS = 6
"""The separators in a name, as in "Lord, 9th Level", part it into at most so many phrases."""
JOINER = re.compile(r"^(?:(?:armed )?with |w/ ?|and |& |\+ ?(?!\d))?(?:an? )?", re.IGNORECASE)
AND = re.compile(r" (?:and|&|\+(?! ?\d)) ", re.IGNORECASE)
MISSPELT = 0.82
"""How like a name a phrase must be, from 0 to 1, to be taken for a slip of the pen."""


class TroopCatalogue:
    """The troop types that a list may name: a game's, and any of the player's own."""

    def __init__(self, referee: Referee, own: Sequence[Profile] = ()) -> None:
        self.referee, self.own, self.roster = referee, own, with_own(referee.roster, own)
        self.kits = files_for(referee).kits
        self._extras: dict[str, dict[str, Extra]] = {}

    @cached_property
    def _types(self) -> dict[str, Profile]:
        return spellings(self.roster)

    @cached_property
    def _synonyms(self) -> dict[tuple[str, ...], tuple[str, bool]]:
        """For each set of words, the type and extras that it means, and whether that is a guess."""
        known = {
            words_of(spelling): (synonym.means, synonym.guess)
            for synonym in synonyms.TYPES
            if self.referee.name in synonym.rules
            for spelling in synonym.spellings
        }
        for troop in self.roster:
            for spelling in filter(words_of, (*troop.aliases.split(";"), troop.name)):
                known[words_of(spelling)] = troop.name, False
        return known

    def line(self, line: str, input_warnings: list[str] | None = None) -> list[Recruits]:
        """Such as `2 x 8 light infantry, 4 files, "The Guard"`. With no list for it, a warning is raised."""
        found: list[str] = []
        units = self.units(parse_line(line, self.type_span), line, found)
        if input_warnings is not None:
            input_warnings += found
        elif found:
            raise BadInput(found[0])
        return units

    def units(self, entry: Entry, written: str, input_warnings: list[str]) -> list[Recruits]:
        """The units of a line or a row. `written` is quoted if it can't be read."""
        if entry.phrases and written_piece(entry.phrases[0]) and not self.named(entry.phrases):
            raise BadInput(ON_A_UNIT)
        if lone := self.lone_character(entry):
            raise BadInput(
                f"{lone.name} is below solo rank, and so has no figure. "
                f'Write "with {lone}" at the end of a unit\'s line.'
            )
        counted = entry.values.keys() & {"figures", "head_count"} or self.needs_no_count(entry.phrases)
        if not (counted and entry.phrases and entry.phrases[0][0] not in "-+.−–"):
            raise BadInput(f'can\'t read "{written.strip()[:80]}". {self._how_to_write(entry)}')
        _move_equipment(entry, self.type_span(entry.phrases))
        troop = self._troop_without_remarks(entry, input_warnings)
        values = values_without_price(entry, troop)
        equipment = equipment_of(entry.equipment)
        units = [unit._replace(equipment=equipment) for unit in counted_units(troop, values, entry.name)]
        if "hit_points" in values:
            hit_points = whole_number(values["hit_points"], "number of hit points", MOST_HIT_POINTS)
            units = [with_hit_points(unit, hit_points, input_warnings) for unit in units]
        if reason := why_not_brought(troop, units[0].figures, equipment, self.referee.formation.has_ranks):
            raise BadInput(reason)
        units *= whole_number(values.get("times", "1"), "number of units", MOST_UNITS)
        if entry.characters:
            units[0] = with_characters(units[0], self._named_among_men(entry, input_warnings))
        if "figures" in entry.values and not (troop.alone or troop.crew or self.kits):
            check_not_a_size(entry, troop)
        if troop.alone and values.get("files", "1") != "1":
            input_warnings.append(f"{troop.name} stands alone, so the number of files is not used.")
        input_warnings += wrong_costs(entry, units)
        return units

    def _named_among_men(self, entry: Entry, input_warnings: list[str]) -> list[NamedCharacter]:
        """One who could have a figure may not lead from the ranks, since he would add nothing there."""
        for character, leads in entry.characters:
            name, calling, level = character.name, character.calling, character.level
            if has_own_figure(self.referee, Rank(calling, level)):
                line = f'a line such as "{name}: level {level} {calling}, AC 4"'
                if leads:
                    raise BadInput(f"{name} has a figure at that level, and so needs {line}.")
                if not self.kits:
                    input_warnings.append(f"{name} adds nothing among the men. For a figure, write {line}.")
        return [character for character, _ in entry.characters]

    def lone_character(self, entry: Entry) -> NamedCharacter | None:
        """The one character that a line gives, if his level is too low for a figure of his own."""
        if not self.character_span(entry.phrases) or entry.values.keys() & {"figures", "head_count"}:
            return None
        rank = Character.read(entry.phrases).rank
        if has_own_figure(self.referee, rank):
            return None
        return NamedCharacter(character_name(entry.name) or rank.calling.capitalize(), *rank)

    def character_span(self, phrases: Sequence[str]) -> int:
        """How many phrases at the front give a character by class and level, and no type on the roster."""
        if not (span := character_span(phrases)):
            return 0
        rank = Character.read(phrases).rank
        if self.kits and not rank.is_known and self.kits.begins_kit(rank.calling):
            return 0  # "level 5 sword" is a kit
        if span == 1 and (counted := re.fullmatch(r"(\D+) \d+", phrases[0])) and self.named([counted[1]]):
            return 0  # "Dwarf 12" is twelve dwarves
        troop, rest = self._leading(phrases[:span], [])
        return 0 if troop and not rest else span

    def by_name(self, name: str) -> Profile | None:
        """The type that a list gets by writing a type's whole name, with any extras."""
        with suppress(BadInput):
            return self.line(f"1 x {name}" if self.kits else f"1 {name}", [])[0].troop
        return None

    def needs_no_count(self, phrases: Sequence[str]) -> bool:
        """Whether a line may leave out its count: for a kit, a character, a solitary figure or an engine."""
        troop = self.named(phrases)
        return bool(self.kits or self.character_span(phrases) or (troop and (troop.alone or troop.crew)))

    def named(self, phrases: Sequence[str]) -> Profile | None:
        """The type on the roster that they begin with."""
        return self._leading(phrases, [])[0]

    def type_span(self, phrases: Sequence[str]) -> int:
        """How many phrases at the front name a type and its extras, or begin a man's kit."""
        if span := self.character_span(phrases):
            return span
        troop, rest = _longest(phrases, self._types)
        if troop is None:
            if synonym := self._synonym(phrases):
                return synonym[0]
            return 1 if self.kits and phrases and self.kits.begins_kit(phrases[0]) else 0
        while rest and (taken := self._extra(troop, rest))[0]:
            rest = taken[1]
        return len(phrases) - len(rest)

    def resembles_unit(self, phrases: Sequence[str]) -> bool:
        """Whether a line with no count is more likely a misspelt unit than a title or a remark."""
        known = [*self._types, *self.kits.keys] if self.kits else list(self._types)
        sought = [part for phrase in phrases[:2] for part in KIT_SEPARATOR.split(phrase)[:1]]
        return any(difflib.get_close_matches(key_of(part), known, 1, MISSPELT) for part in sought)

    def _how_to_write(self, entry: Entry) -> str:
        head = next(iter(entry.phrases), "")
        if troop := self.named(entry.phrases):
            return f'Put the number of figures first, as in "6 {troop.name}".'
        if re.search(r"\d", head := head.rstrip("0123456789 ")):
            return USUAL
        known = {key: troop.name for key, troop in self._types.items()}
        return nearest(head, known) or f'{USUAL} A title is written "name: The Levy".'

    def _synonym(self, phrases: Sequence[str]) -> tuple[int, str, bool] | None:
        """How many phrases at the front make up a synonym, what it means, and whether that is a guess."""
        if phrases and re.match(COUNT, phrases[0]):
            return None  # "12 Lords" has the words of "Lord 12"
        for parts in range(min(len(phrases), MOST_PARTS), 0, -1):
            if meaning := self._synonyms.get(words_of(" ".join(phrases[:parts]))):
                return parts, *meaning
        return None

    def _leading(
        self, phrases: Sequence[str], input_warnings: list[str]
    ) -> tuple[Profile | None, Sequence[str]]:
        """The type at the front, and the phrases after it. A synonym serves only if it explains more."""
        troop, rest = _longest(phrases, self._types)
        if troop and (not rest or self._extra(troop, rest)[0]):
            return troop, rest
        parts, meaning, guess = self._synonym(phrases) or (0, "", False)
        if parts <= len(phrases) - len(rest):
            return troop, rest
        troop, extras = _longest(meaning.split(", "), self._types)
        if troop and guess:
            input_warnings.append(
                f'"{" ".join(phrases[:parts])}" may mean {troop.name}. Write that to be sure.'
            )
        return troop, [*extras, *phrases[parts:]]

    def _troop_without_remarks(self, entry: Entry, input_warnings: list[str]) -> Profile:
        """Any phrase in brackets or the like that is no extra is left out, with a warning."""
        kept = list(entry.phrases)
        if entry.asides.intersection(kept) and self.fault(kept):
            kept = [phrase for phrase in entry.phrases if phrase not in entry.asides]
            for aside in (phrase for phrase in entry.phrases if phrase in entry.asides):
                if not (fault := self.fault([*kept, aside])):
                    kept.append(aside)
                elif self.fault(kept) and self.kits and self.kits.begins_kit(aside):
                    kept.append(aside)  # a lance is a fault only until its horse is added
                else:
                    hint = re.search(r" Did you mean .*", fault)
                    input_warnings.append(f'"{aside[:80]}" is not used.{hint[0] if hint else ""}')
        return self.troop(kept, input_warnings)

    def fault(self, phrases: Sequence[str]) -> str:
        """Why the phrases can't be read as a type with its extras, or an empty string if they can."""
        try:
            self.troop(phrases)
        except BadInput as error:
            return str(error)
        return ""

    def troop(self, phrases: Sequence[str], input_warnings: list[str] | None = None) -> Profile:
        """The type, and then any extras. At 1:1, what is no type on the roster is a man's kit."""
        input_warnings = [] if input_warnings is None else input_warnings
        if span := self.character_span(phrases):
            return self._character(Character.read(phrases), phrases[span:], input_warnings)
        troop, rest = self._leading(phrases, input_warnings)
        if troop is None:
            if self.kits:
                return self._from_kit(self.kits, phrases)
            return find_troop(phrases[0].strip(), self.roster)
        return self._equipped(troop, rest)

    def _character(self, character: Character, rest: Sequence[str], input_warnings: list[str]) -> Profile:
        """At 1:1 he is a man with a kit and a level, unless he is a wizard."""
        if not character.rank.is_known:
            calling = words.one(character.rank.calling)
            input_warnings.append(f"there are no rules for {calling}, so a {USUAL_CLASS}'s are used.")
        if self.kits and (not character.block.is_wizard or any(map(self.kits.begins_kit, rest))):
            return self._from_kit(self.kits, self.kits.character_kit(character.block, rest, input_warnings))
        return self._equipped(character_type(self.referee, character), rest)

    def _from_kit(self, kits: KitReader, phrases: Sequence[str]) -> Profile:
        """A kit, among whose phrases may be any extras that a plain figure is offered."""
        plain_figure, kit, extras = kits.plain_figure(), [], []
        while phrases:
            extra, rest = self._extra(plain_figure, phrases)
            if extra:
                extras.append(extra.word)
            else:
                kit.append(re.sub(r"(?i)^(?:(?:armed )?with |w/)", "", phrases[0]))
            phrases = rest
        return self._equipped(kits.read(", ".join(kit), [other.name for other in self.roster]), extras)

    def _equipped(self, troop: Profile, rest: Sequence[str]) -> Profile:
        chosen: list[Extra] = []
        while rest:
            phrase = JOINER.sub("", rest[0].strip())
            extra, rest = self._extra(troop, rest)
            if extra is None and words_of(phrase) and set(words_of(phrase)) <= set(words_of(troop.name)):
                continue  # "Archers with bows"
            if extra is None:
                raise BadInput(f'can\'t read "{phrase[:80]}". {self._hint(troop, phrase)}')
            if extra in chosen:
                raise BadInput(f'"{extra.word}" is given twice.')
            chosen.append(extra)
            if sum(other.group == extra.group for other in chosen) > extra.most:
                raise BadInput(f"{troop.name} may have only {extra.most} of these: {extra.group.lower()}.")
        try:
            return self.referee.equipped(troop, [extra.word for extra in chosen]) if chosen else troop
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None

    def _extra(self, troop: Profile, phrases: Sequence[str]) -> tuple[Extra | None, Sequence[str]]:
        """The extra at the front, and the phrases after it."""
        offered, phrase = self._offered(troop), JOINER.sub("", phrases[0].strip())
        for front in [phrase], AND.split(phrase, maxsplit=1), [f"led by {phrase}"]:
            extra, rest = _longest([*front, *phrases[1:]], offered)
            if extra:
                return extra, rest
        alike = (extra for extra in offered.values() if words_of(extra.word) == words_of(phrase))
        return next(alike, None), phrases[1:]

    def _offered(self, troop: Profile) -> dict[str, Extra]:
        """By key. An extra that names a type, as "led by" does, may use any of that type's spellings."""
        if troop.name not in self._extras:
            extras = self.referee.extras(troop)
            self._extras[troop.name] = {
                key_of(extra.word.removesuffix(other.name) + alias): extra
                for extra in extras
                for other in self.referee.roster
                if extra.word.endswith(f" {other.name}")
                for alias in other.aliases.split(";")
                if alias
            } | {key_of(extra.word): extra for extra in extras}
        return self._extras[troop.name]

    def _hint(self, troop: Profile, phrase: str) -> str:
        known = {key: extra.word for key, extra in self._offered(troop).items()}
        if phrase[:1].isdigit():
            return 'A frontage is written "6 files", and each unit has a line of its own.'
        if not known:
            return 'After the type may come "6 files" and a name in quotation marks.'
        offered = list(dict.fromkeys(known.values()))
        return nearest(phrase, known) or f"{troop.name} may take: {'; '.join(offered)}."


def _longest(phrases: Sequence[str], known: Mapping[str, Thing]) -> tuple[Thing | None, Sequence[str]]:
    """What the most phrases at the front name together, and the phrases that are left."""
    for parts in range(min(len(phrases), MOST_PARTS), 0, -1):
        if thing := known.get(key_of(" ".join(phrases[:parts]))):
            return thing, phrases[parts:]
    return None, phrases


def _move_equipment(entry: Entry, span: int) -> None:
    """A sheet's columns of extras may hold siege equipment among their phrases."""
    for phrase in entry.phrases[max(span, 1) :]:
        if piece := written_piece(phrase):
            entry.phrases.remove(phrase)
            entry.equipment.append(piece)
