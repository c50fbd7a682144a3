"""One unit as an army list gives it: its numbers, its type with any extras, its frontage and its name."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from board.engine.orders import Refusal
from board.engine.referee import Extra, Referee
from board.engine.setting_up import Recruits
from board.files.kits import read_kit
from board.files.names import find_troop, key_of, nearest, spellings, tidy_name
from board.files.sheets import visible
from board.limits import LONGEST_LINE, MOST_FIGURES, MOST_UNITS
from board.table.errors import BadInput
from rules.profiles import Profile

Thing = TypeVar("Thing")

NUMBER = r"\d+(?![\d.,/]|(?:st|nd|rd|th)\b|[ -]?hand(?:ed|er)\b)"
"""A count, which the 9 of "9th Level" and the 2 of "2-handed sword" are not."""
TIMES = r"(?:\s*[×*]|x|\s+x(?![^\W\d]))"
COUNT_FIRST = re.compile(rf"(?:({NUMBER}){TIMES}\s*)?({NUMBER}){TIMES}?\s*(.*)", re.IGNORECASE)
COUNT_LAST = re.compile(r"\s*(?:(?<![^\s,])x|[×*])\s*(\d+)(?=\s*(?:[,;]|$))", re.IGNORECASE)
FILES = re.compile(r"(?:in )?(\d+)\s*(?:files?|wide)|files?\s*:?\s*(\d+)", re.IGNORECASE)
CREW = re.compile(r"(\d+)\s*crew|crew\s*(?:of|:)?\s*(\d+)", re.IGNORECASE)
UNPUNCTUATED = re.compile(r"(?<!\bin) (?=(?:in )?\d+ ?(?:files?|wide)\b|led by )|[()]", re.IGNORECASE)
QUOTED = re.compile(r'["“„«](.*?)["”“»]')
USUAL = 'A line should read like "12 Pikemen, 6 files".'
MOST_PARTS = 4
"""The commas of a name, as in "Lord, 9th Level", part it into at most so many phrases."""


class Catalogue:
    """The troop types that a list may name: a game's, and any of the player's own."""

    def __init__(self, referee: Referee, own: Sequence[Profile] = ()) -> None:
        self.referee, self.own, self.roster = referee, own, (*referee.roster, *own)
        self._extras: dict[str, dict[str, Extra]] = {}

    @cached_property
    def _types(self) -> dict[str, Profile]:
        return spellings(self.roster)

    def line(self, line: str) -> list[Recruits]:
        """Such as `2 x 8 light infantry, 4 files, "The Guard"`."""
        bare, name = _unquoted(visible(line))
        if len(bare) > LONGEST_LINE:
            raise BadInput(f"this line is longer than {LONGEST_LINE} characters.")
        times, figures, rest = self._counted(bare)
        phrases, files, crew = list[str](), None, None
        for phrase in _phrases(rest):
            if phrases and not crew and (served := CREW.fullmatch(phrase)):
                crew = served[1] or served[2]
            elif phrases and not files and (frontage := FILES.fullmatch(phrase)):
                files = frontage[1] or frontage[2]
            else:
                phrases.append(phrase)
        if not (figures and phrases and phrases[0][0] not in "-+.−–"):
            raise BadInput(f'can\'t read "{line.strip()[:80]}". {self._how_to_write(bare)}')
        units = _units(self.troop(phrases), figures, files, crew, name)
        return units * whole_number(times or "1", "number of units", MOST_UNITS)

    def row(self, cells: dict[str, str]) -> list[Recruits]:
        """A spreadsheet's, by its columns."""
        kind, extras = cells.get("type", ""), cells.get("extras", "")
        if not _phrases(kind):
            raise BadInput("this row has no type.")
        if len(kind + extras) > LONGEST_LINE:
            raise BadInput(f"this row's type and extras are longer than {LONGEST_LINE} characters.")
        troop = self.troop(_phrases(f"{kind},{extras}"))
        figures = cells.get("figures") or "1" * (troop.alone or self.referee.singly)
        return _units(troop, figures, cells.get("files"), cells.get("crew"), cells.get("name", ""))

    def _counted(self, line: str) -> tuple[str | None, str | None, str]:
        """The number of units, the number of figures, and the rest. One who stands alone needs no number."""
        named, _ = self._leading(_phrases(line))
        if not (named and line[0].isdigit()) and (first := COUNT_FIRST.fullmatch(line)):
            if first[1] and self._leading(_phrases(line[first.start(2) :]))[0]:
                return None, first[1], line[first.start(2) :]  # its name begins with a number
            return first[1], first[2], first[3]
        if last := COUNT_LAST.search(line):
            return None, last[1], line[: last.start()] + line[last.end() :]
        return None, "1" if self.referee.singly or (named and named.alone) else None, line

    def _how_to_write(self, line: str) -> str:
        head = next(iter(_phrases(line)), "")
        if troop := self._leading(_phrases(line))[0]:
            return f'Put the number of figures first, as in "6 {troop.name}".'
        if re.search(r"\d", head):
            return USUAL
        known = {key: it.name for key, it in self._types.items() if it.alone}
        return nearest(head, known) or f'{USUAL} A title is written "name: The Levy".'

    def _leading(self, phrases: Sequence[str]) -> tuple[Profile | None, Sequence[str]]:
        return _longest(phrases, self._types)

    def troop(self, phrases: Sequence[str]) -> Profile:
        """The type, and then any extras. At 1:1, what is no type on the roster is a man's kit."""
        troop, rest = self._leading(phrases)
        if troop is None:
            if self.referee.singly:
                return read_kit(", ".join(phrases), [it.name for it in self.roster])
            return find_troop(phrases[0].strip(), self.roster)
        chosen = []
        while rest:
            phrase = re.sub(r"(?i)^(?:with|and) ", "", rest[0].strip())
            extra, rest = _longest([phrase, *rest[1:]], self._offered(troop))
            if extra is None:
                raise BadInput(f'can\'t read "{phrase[:80]}". {self._hint(troop, phrase)}')
            if extra in chosen:
                raise BadInput(f'"{extra.word}" is given twice.')
            chosen.append(extra)
            if sum(it.group == extra.group for it in chosen) > extra.most:
                raise BadInput(f"{troop.name} may have only {extra.most} of these: {extra.group.lower()}.")
        try:
            return self.referee.equipped(troop, [it.word for it in chosen]) if chosen else troop
        except Refusal as refusal:
            raise BadInput(str(refusal)) from None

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
            } | {key_of(it.word): it for it in extras}
        return self._extras[troop.name]

    def _hint(self, troop: Profile, phrase: str) -> str:
        known = {key: it.word for key, it in self._offered(troop).items()}
        if COUNT_FIRST.fullmatch(phrase) and not (FILES.fullmatch(phrase) or CREW.fullmatch(phrase)):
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


def _unquoted(line: str) -> tuple[str, str]:
    """Without its comment and the name in quotation marks; and that name."""
    quoted = QUOTED.search(line[: 2 * LONGEST_LINE])
    if not quoted or "#" in line[: quoted.start()]:
        return line.partition("#")[0].strip(), ""
    return f"{line[: quoted.start()]},{line[quoted.end() :]}".partition("#")[0].strip(", "), quoted[1]


def _phrases(text: str) -> list[str]:
    text = re.sub(r"(?i)\b2[ -]?hand(?=e[dr])", "two-hand", UNPUNCTUATED.sub(",", text))
    return [part.strip() for part in re.split("[,;]", text) if part.strip()]


def _units(troop: Profile, count: str, files: str | None, crew: str | None, name: str) -> list[Recruits]:
    """A list counts engines, not their crews, and each engine or solitary figure is a unit."""
    frontage = whole_number(files, "number of files", MOST_FIGURES) if files else None
    unit = Recruits(troop, 1, frontage, tidy_name(name) or None)
    if troop.crew:
        served = unit._replace(figures=whole_number(crew, "crew", MOST_FIGURES) if crew else troop.crew)
        return [served] * whole_number(count, "number of engines", MOST_UNITS)
    if crew:
        raise BadInput(f"{troop.name} are not an engine, and have no crew.")
    if troop.alone:
        return [unit._replace(files=None)] * whole_number(count, "number of figures", MOST_UNITS)
    return [unit._replace(figures=whole_number(count, "number of figures", MOST_FIGURES))]


def whole_number(text: str, what: str, most: int) -> int:
    found = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", text.strip())  # a spreadsheet may write 12 as 12.00
    if not found or not 1 <= int(found[1]) <= most:
        raise BadInput(f'the {what} must be a whole number from 1 to {most}, not "{text.strip()[:20]}".')
    return int(found[1])
