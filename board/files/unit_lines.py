"""The grammar of one unit's line, which knows no troop type.

line   = [label ":"] [count] type {separator clause}
count  = "12" | "12x" | "2 x 8" | "2 units of 8"
clause = count | frontage | ranks | crew | cost | name in quotation marks | an extra | siege equipment
       | head count | hit points | "with" a character
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from board.files.character_phrases import (
    RANK,
    WrittenCharacter,
    split_off_characters,
    split_off_hit_points,
    with_plain_statistics,
)
from board.files.equipment_phrases import BARE_COUNT, WrittenPiece, split_off_equipment
from board.files.markup import QUOTED
from board.files.sheets import visible
from board.files.synonyms import LABELS, NUMBERS, label_key
from board.limits import LONGEST_LINE
from board.table.errors import BadInput

COUNT = r"\d+(?![\d.,/]|(?:st|nd|rd|th)\b|[ -]?hand(?:ed|er)\b)"
"""A count, which the 9 of "9th Level" and the 2 of "2-handed sword" are not."""
TIMES = r"(?:\s*[×*]|x|\s+x(?![^\W\d]|-\w))"
UNITS = r"(?:unit|block|regiment|compan(?:y|ie)|group|band|squadron)s?\b"
FIGURES = r"(?:fig(?:ure)?s?\b\.?|models?\b|minis?\b|strong\b|m[ae]n\b)"
HEADS = r"(?:creatures?|heads?)\b"
HEAD_COUNT = r"\d{1,3}(?:,\d{3})+|\d+"
AMOUNT = r"\d+(?:[.,]\d+)*[½¼¾]?|[½¼¾]"
POINTS = r"(?:points?|pts?|p)\b\.?"
EACH = r"(?:each|ea\b\.?|apiece|(?:per |/ ?)(?:fig(?:ure)?|model|man|unit))"
COST = rf"(?:{AMOUNT}) ?(?:{POINTS}(?: ?{EACH}| total)?|{EACH})"

COUNT_FIRST = re.compile(
    rf"(?:(?P<times>{COUNT})(?:{TIMES}|{TIMES}? {UNITS}(?: of|:)?)\s*)?"
    rf"(?P<figures>{COUNT})(?P<by>{TIMES})?\s*(?:- )?",
    re.I,
)
UNITS_FIRST = re.compile(rf"({COUNT}){TIMES}? {UNITS}(?: of)? (?!of\b|{COUNT})", re.I)
HEADS_OF = re.compile(rf"({HEAD_COUNT}) {HEADS} of ", re.I)
FIGURES_OF = re.compile(rf"{FIGURES}(?: of)? ", re.I)
NUMBER_WORD = re.compile(r"(^|(?<=\bof )|(?<=\bx ))[a-z]+(?= )", re.I)
LABEL = re.compile(rf"([^,(\[]{{1,60}}?)(?:: | [-–—] |(?:, | \()(?=\d+x? |{RANK}))(.+)")
SEPARATORS = (
    rf"(?<!\d),|,(?!\d+ ?(?:{POINTS}|{HEADS}))",  # a comma, but not that of "7,5 pts"
    r"[;()\[\]{}|=–—…]|\.{2,}| -+>? |(?<!sidearm):",
    r"(?<!\bin)(?<!\bof) (?=(?:in )?\d+ ?(?:files?|wide|ranks?|deep)\b)",
    r"(?<!\barmed) (?=led by |(?:armed )?with |w/)",
    rf"(?<!\bof)(?<!\bx)(?<![×*@])(?<!\bat)(?<!\bfor) (?=(?:at |for )?{COST}|\d+ {FIGURES})",
    r" ?(?=@)",
    r"(?<!\d) ?(?<!\d )(?=(?:\bx|[×*]) ?\d+\b)|(?<=\d) (?=[x×*]\d+\b)",  # before "x12", but not in "2 x 8"
)
SEPARATOR = re.compile(f"({'|'.join(SEPARATORS)})", re.I)
COST_FIRST = re.compile(rf"[(\[]?({COST})[)\]]? ?[-–—:]? (\d.*)", re.I)
CLAUSES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"(?:in )?(?P<files>\d+) ?(?:files?|wide)",
        r"(?:files?|frontage) ?(?:of )?(?P<files>\d+)",
        r"(?:in )?(?P<ranks>\d+) ?(?:ranks?|deep)",
        r"(?:with )?(?P<crew>\d+) ?crew",
        r"crew ?(?:of )?(?P<crew>\d+)",
        rf"(?:each )?(?:of )?(?P<figures>\d+) ?{FIGURES}(?: each)?",
        rf"(?P<head_count>{HEAD_COUNT}) {HEADS}",
        rf"(?:head ?count(?: of)?|{HEADS}) (?P<head_count>{HEAD_COUNT})",
        r"(?:figures|figs|models|size) (?P<figures>\d+)",
        rf"(?P<times>\d+) {UNITS}(?: of (?P<figures>\d+))?",
        r"(?P<times>\d+) ?[x×*] ?(?P<figures>\d+)",
        r"[x×*] ?(?P<count>\d+)",
        r"(?P<count>\d+) ?[x×]",
        rf"(?:at |for |[@x×] ?|total |cost )?(?=(?:{COST})$)(?P<cost>{AMOUNT}).*",
        rf"(?:@ ?|cost |points |pts |total )(?P<cost>{AMOUNT})",
        rf"(?P<cost>{AMOUNT}) (?:total|in all)",
        rf"(?P<number>{AMOUNT})",
    )
]
NAMED_VALUE = re.compile(
    r"\b(files?|frontage|crew|figures|figs|models|size|cost|total|level|head ?count) ?: ?(?=\d)", re.I
)


@dataclass
class Entry:
    """What a line or a row says of a unit, as it was written."""

    phrases: list[str] = field(default_factory=list)
    """The type and its extras."""
    asides: set[str] = field(default_factory=set)
    """Those phrases and numbers that may be only remarks, as they stood in brackets or the like."""
    values: dict[str, str] = field(default_factory=dict)
    """Any of times, figures, head_count, hit_points, files, ranks and crew."""
    costs: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    """Bare numbers after the count, which are probably costs."""
    equipment: list[WrittenPiece] = field(default_factory=list)
    characters: list[WrittenCharacter] = field(default_factory=list)
    name: str = ""
    counted: bool = False
    """Whether it has a count in digits, and so is surely meant for a unit."""
    multiplied: bool = False
    """Whether its only count ends in an x, which might be a count of units."""


TypeSpan = Callable[[Sequence[str]], int]
"""How many of the phrases at the front name a type and its extras. Names may hold digits and separators."""


def parse_line(line: str, type_span: TypeSpan) -> Entry:
    line = visible(line)
    text, name = _unquoted(with_plain_statistics(line) if len(line) <= 2 * LONGEST_LINE else line)
    text, characters = split_off_characters(text) if len(text) <= 2 * LONGEST_LINE else (text, [])
    if len(text) <= LONGEST_LINE and (priced := COST_FIRST.fullmatch(text)):
        text = f"{priced[2]} ({priced[1]})"
    entry = parse_cell(text, type_span)
    settled = entry.counted and (type_span(entry.phrases) or re.match(r"\d+x? .*[,(]", text))
    if not settled and (labelled := LABEL.fullmatch(text)):
        label, unit = labelled[1], parse_cell(labelled[2], type_span)
        if type_span(unit.phrases) and (unit.counted or not type_span(entry.phrases)):
            entry = unit
            if LABELS.get(label_key(label)) != "section" and not type_span([label]):
                entry.name = label
        elif unit.counted and not (entry.counted or entry.costs or type_span(entry.phrases)):
            entry = unit  # to be refused for its unknown type
    entry.name, entry.characters = name or entry.name, characters
    return entry


def parse_cell(text: str, type_span: TypeSpan) -> Entry:
    """A line that has no label, name or comment."""
    if len(text) > LONGEST_LINE:
        raise BadInput(f"this line is longer than {LONGEST_LINE} characters.")
    entry = Entry()
    text = re.sub(r"(?i)(?<!\d)2[ -]?hand(?=e[dr])", "two-hand", NAMED_VALUE.sub(r"\1 ", text)).removesuffix(
        "."
    )
    text, hit_points = split_off_hit_points(text)
    if hit_points:
        entry.values["hit_points"] = hit_points
    rest, multiplied = _take_count(text, entry, type_span)
    separators, phrases, span = _phrases(rest, type_span)
    uncounted = False
    for place, (separator, phrase) in enumerate(zip(separators, phrases, strict=True)):
        count = BARE_COUNT.fullmatch(phrase)
        if uncounted and count and (count[1] or separator == ":"):  # "ladders x4", "ladders: 4"
            entry.equipment[-1], uncounted = (entry.equipment[-1][0], int(count[1] or count[2])), False
            continue
        phrase, pieces = split_off_equipment(phrase) if place >= max(span, 1) else (phrase, [])
        entry.equipment += pieces
        uncounted = bool(pieces) and pieces[-1][1] is None and not pieces[-1][0].is_heavy
        if not phrase:
            continue
        if place < max(span, 1) or not _take_clause(phrase, separator, entry):
            entry.phrases.append(phrase)
            if place >= max(span, 1) and separator not in ",; ":
                entry.asides.add(phrase)
    entry.multiplied = multiplied and "times" not in entry.values
    return entry


def _take_count(text: str, entry: Entry, type_span: TypeSpan) -> tuple[str, bool]:
    """The text after any leading count; and whether that count ends in an x."""

    def is_type(words: str) -> bool:
        return bool(type_span(_split(words)[1]))

    spelt = NUMBER_WORD.sub(lambda word: NUMBERS.get(word[0].lower(), word[0]), text)
    if is_type(text) or re.match(rf"(?i){COST}(?! ?\w)|(?:two|one)[ -]hand(?:ed|er)", text):
        return text, False
    if heads := HEADS_OF.match(text):
        entry.values["head_count"], entry.counted = heads[1], True
        return text[heads.end() :], False
    if (units := UNITS_FIRST.match(spelt)) and not is_type(spelt[units.end(1) :]):
        entry.values["times"], entry.counted = units[1], text[0].isdigit()
        return spelt[units.end() :], False
    written = COUNT_FIRST.match(text)
    if written and is_type(text[written.end() :]):
        spelt = text
    if not (count := COUNT_FIRST.match(spelt)):
        return text, False
    entry.counted = bool(written)
    if count["times"] and is_type(spelt[count.start("figures") :]):  # its name begins with a number
        entry.values["figures"] = count["times"]
        return spelt[count.start("figures") :], False
    entry.values |= {key: count[key] for key in ("times", "figures") if count[key]}
    rest = spelt[count.end() :]
    if not is_type(rest) and (noun := FIGURES_OF.match(rest)):
        rest = rest[noun.end() :]
    return rest, bool(count["by"])


def _phrases(text: str, type_span: TypeSpan) -> tuple[list[str], list[str], int]:
    """The mark before each phrase, the phrases, and how many of them are the type and its extras."""
    if product := re.search(r"(?<=\d) ?[x×*] ?\d+\b", text):
        before = _split(text[: product.start()])[1]
        if type_span(before) == len(before) or re.search(r"(?i)crew|files|led by", before[-1]):
            text = f"{text[: product.start()]},{text[product.start() :]}"  # "Lord 12 x 2" is two lords
    separators, phrases = _split(text)
    if (span := type_span(phrases)) or not phrases:
        return separators, phrases, span
    spaced = re.fullmatch(r"(.*?\D)((?: \d[\d.x×*]*)+)", re.sub(r"(?<=\d) ([x×*]) ", r"\1", phrases[0]))
    if spaced and (span := type_span([spaced[1]])):  # "Pikemen 12 60"
        phrases[:1] = [spaced[1], *spaced[2].split()]
        separators[1:1] = ["|"] * len(spaced[2].split())
    return separators, phrases, span


def _split(text: str) -> tuple[list[str], list[str]]:
    """The mark before each phrase, and the phrases. All that is in brackets counts as following one."""
    separators, phrases, depth = [], [], 0
    parts = ["", *SEPARATOR.split(text)]
    for separator, phrase in zip(parts[::2], parts[1::2], strict=True):
        depth += (separator in ("(", "[")) - (separator in (")", "]"))
        if phrase.strip():
            separators.append("(" if depth > 0 else separator.strip() or " ")
            phrases.append(phrase.strip())
    return separators, phrases


def _take_clause(phrase: str, separator: str, entry: Entry) -> bool:
    """Enters a phrase that gives a number, unless that number has been given already."""
    found = next(filter(None, (clause.fullmatch(phrase) for clause in CLAUSES)), None)
    if not found:
        return False
    given, values = {key: value for key, value in found.groupdict().items() if value}, entry.values
    if "cost" in given:
        entry.costs.append(given["cost"])
        return True
    if "number" in given and "figures" in values:
        entry.numbers.append(given["number"])
        if separator not in ",;":
            entry.asides.add(given["number"])
        return True
    if count := given.get("count") or given.get("number"):
        given = {"times" if "figures" in values else "figures": count}
    elif "figures" in given and "figures" in values and "times" not in values | given:
        values["times"] = values.pop("figures")  # "2 Pikemen, 10 figures each"
    if given.keys() & values.keys():
        return False
    values |= given
    entry.counted = entry.counted or bool(given.keys() & {"times", "figures", "head_count"})
    return True


def _unquoted(line: str) -> tuple[str, str]:
    """Without its comment and the name in quotation marks; and that name."""
    quoted = QUOTED.search(line[: 2 * LONGEST_LINE])
    name = ""
    if quoted and "#" not in line[: quoted.start()]:
        line, name = f"{line[: quoted.start()]},{line[quoted.end() :]}", quoted[1]
    return line.partition("#")[0].partition(" //")[0].strip(",: " if name else ", "), name


def amount(text: str) -> float | None:
    """The number of points in such as "1,200 pts", "7,5" or "7½". None if there is none."""
    if not (found := re.search(AMOUNT, text[:40])):
        return None
    digits = re.sub(r"[.,](?=\d{3}\b)", "", found[0]).replace(",", ".")
    fraction = {"¼": 0.25, "½": 0.5, "¾": 0.75}.get(digits[-1], 0)
    try:
        return float(digits.rstrip("¼½¾") or 0) + fraction
    except ValueError:
        return None
