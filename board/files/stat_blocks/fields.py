"""Cutting a stat block into its labelled fields, however it is punctuated and wrapped."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from board.files.sheets import visible
from board.files.synonyms import label_key
from rules.conversion.numbers import CHARACTER_CLASSES
from rules.tables import read_rows

PACKAGE = "board.files.stat_blocks"
PLAIN_MARKS = str.maketrans(
    dict.fromkeys("“”„″", '"')
    | dict.fromkeys("‘’′´", "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("×✕", "x")
    | dict.fromkeys("▶►•●▪", ";")
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⁄": "/", "|": "\n", "\t": " "}
)
MARKUP = re.compile(
    r"(?<![\d*])\*+|(?<=[^\W\d_])\*+|__|`|\[/?[biu]\]|</?(?:b|i|strong|em)>|^[ >]+|^#+ ", re.MULTILINE
)
"""Markdown, BBCode and the marks of a quotation. Stars after a number may belong to hit dice."""
DICE_LAST = re.compile(
    r"(^|[,;:(\n] ?)(\d{1,3}(?:[-+/]\d)?\**) ?(?:HD|hit dice|hit die)\b(?!\s*[:=]?\s*[<(\d])", re.IGNORECASE
)
ABILITY_SCORES = re.compile(
    r"(?:\b(?:S|I|W|D|C|Ch|Co|Str|Int|Wis|Dex|Con|Cha):? ?\d\d?(?:/\d\d)?\b[,;]? ?){6}", re.IGNORECASE
)
"""A character's six, among which the D is no damage."""
VALUE_STARTS = {
    "number": r"[-+(\[<]? ?\d",
    "speed": r"[(/]* ?\d|(?i:fl|sw|nil|none)",
    "damage": r"\(?\d(?!\d*,? W ?\d)|(?i:d\d|by\s|as\s|weapon|special|nil|none)",
    "words": r"[^\s,;.)]",
    "colon": r"(?!)",
}
"""How a field's value must begin, if its label has no colon."""
COMMON_WORDS = ("at", "d", "al", "int", "na", "sa", "ab", "mor", "mr")
"""Short labels that may be something else, unless they are in capitals or begin a phrase."""
GAP = r"[\s-]*"
SEPARATOR = re.compile(r"[,;\n]")
LONGEST_REMARK = 120


class BlockField(NamedTuple):
    kind: str
    label: str
    value: str
    """All that follows the label, as far as the next one."""
    start: int


class _Label(NamedTuple):
    """A spelling from labels.csv."""

    kind: str
    value: str
    """A key of VALUE_STARTS."""
    spelling: str


class _Mark(NamedTuple):
    """Where a label stands in a text."""

    start: int
    end: int
    kind: str
    label: str


_LABELS = {
    label_key(spelling): _Label(row["field"], row["value"], spelling)
    for row in read_rows(PACKAGE, "labels.csv")
    for spelling in row["spellings"].split(";")
}


def field_of(label: str) -> str:
    """The field that a label or a column's heading names, or an empty string."""
    return _LABELS.get(label_key(label), ("",))[0]


@cache
def _label_pattern() -> re.Pattern[str]:
    spellings = sorted((spelling for _, _, spelling in _LABELS.values()), key=len, reverse=True)
    loose = (
        re.escape(spelling).replace(r"\ ", r"\s*").replace(r"\.", r"\.?").replace("/", r"\s*/\s*")
        for spelling in spellings
    )
    labels = "|".join(spelling.replace(r"\#", r"\#\s?") for spelling in loose)
    return re.compile(rf"(?<![\w#/'])({labels})(?![^\W\d])\.?( ?[:=])?\s*", re.IGNORECASE)


def _class_words() -> str:
    spellings = (word for calling in CHARACTER_CLASSES.values() for word in calling.spellings.split(";"))
    return "|".join(word.replace(" ", GAP) for word in spellings)


CLASS_WORD = re.compile(rf"\b(?:{_class_words()})s?(?![a-z])", re.IGNORECASE)
LEVEL = re.compile(
    rf"""(?<![\w/+-])(?:
        (?i:\d{{1,2}}(?:st|nd|rd|th)?{GAP}(?:level|lvl)\b(?!\s*:?\s*\d)(?:\s+(?:{_class_words()})s?\b)?
        |(?:(?:{_class_words()})\s+)?(?:level|lvl)\.?\s*\d{{1,2}}\b(?:\s+(?:{_class_words()})s?\b)?
        |(?:{_class_words()})[\s-]?\d{{1,2}}\b)
        |(?:F\s?|[{"".join(calling.letters for calling in CHARACTER_CLASSES.values())}])\d{{1,2}}\b
    )(?![-+'"]\d|['"])""",
    re.VERBOSE,
)
COMPARISON = re.compile(r"\b(?:as|by|of|like|with)\s+(?:an?\s+)?$", re.IGNORECASE)
"""Before a level, it makes it somebody else's: "casts as a 7th-level cleric"."""


def plain_text(text: str) -> str:
    """With plain marks for typographic ones, and without markup or empty lines."""
    text = unicodedata.normalize("NFKC", text.translate(PLAIN_MARKS)).replace("''", '"')
    lines = (visible(MARKUP.sub("", line)) for line in text.splitlines())
    text = "\n".join(line for line in lines if line.strip("-=_: "))
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)
    return DICE_LAST.sub(r"\1HD \2", ABILITY_SCORES.sub(";", text))


def _begins_phrase(text: str, place: int) -> bool:
    return text[max(0, place - 3) : place].rstrip(" ")[-1:] in ",;:.(\n-"


def _labels(text: str) -> Iterator[_Mark]:
    reached = -1
    for found in _label_pattern().finditer(text):
        # A letter of another alphabet may match only without regard to case, and then it has no key.
        label = _LABELS.get(label_key(found[1]))
        if label and (
            found[2] or _stands_as_label(text, found, label, follows_label=found.start() == reached)
        ):
            reached = found.end()
            yield _Mark(found.start(), found.end(), label.kind, found[1])


def _stands_as_label(text: str, found: re.Match[str], label: _Label, follows_label: bool) -> bool:
    """For one with no colon, which may be an ordinary word."""
    written, key, value = found[1], label_key(found[1]), text[found.end() : found.end() + 20]
    if not re.match(VALUE_STARTS[label.value], value) or (
        follows_label and label.value in ("words", "damage")
    ):
        return False
    if key == "d" and re.match(r"[dD]\d+\b(?!-)", found[0] + value):
        return False  # a die, or a dwarf's level
    if written == "at" and not re.match(r"\d\b", value):
        return False
    if label.value == "words" and not (found.start() or written.isupper() or value[0].isdigit()):
        return False  # a name such as Attack Dog
    is_word = len(key) > 3 or key in COMMON_WORDS
    has_capital = written.isupper() or (
        written[0].isupper() and not label.kind.endswith(("special", "unused"))
    )
    return not is_word or has_capital or "#" in written or _begins_phrase(text, found.start())


def split_fields(text: str) -> tuple[str, list[BlockField]]:
    """What stands before the first field, and the fields. `text` must be plain."""
    labels = list(_labels(text))
    marks = sorted([*labels, *_levels(text, labels)])
    ends = [mark.start for mark in marks[1:]] + [len(text)]
    while len(marks) > 1 and marks[0].kind != "rank" and marks[0].end == ends[0]:
        del marks[0], ends[0]  # the last word of a name, as in "Company D: AC 5"
    fields = [
        BlockField(mark.kind, mark.label, text[mark.end : end], mark.start)
        for mark, end in zip(marks, ends, strict=False)
    ]
    return text[: marks[0].start if marks else len(text)], fields


def _levels(text: str, labels: list[_Mark]) -> Iterator[_Mark]:
    """Each mention of a character's own level, as a field whose label says it all."""
    has_dice = any(mark.kind == "hit dice" for mark in labels)
    starts = [mark.start for mark in labels]
    for found in LEVEL.finditer(text):
        start, place = found.start(), bisect_left(starts, found.end())
        _, end, kind, _ = labels[place - 1] if place else (0, 0, "", "")
        if end > start or COMPARISON.search(text[max(0, start - 12) : start]):
            continue
        if kind in ("save", "damage", "attacks", "unused", "special", "name") and not SEPARATOR.search(
            text, end, start
        ):
            continue
        if re.fullmatch(r"[A-EG-Z]\d+", found[0]) and (has_dice or kind in ("save", "damage")):
            continue
        is_doubtful = kind.endswith("special") or not _begins_phrase(text, start)
        if not (has_dice and is_doubtful):
            yield _Mark(start, found.end(), "rank", found[0])


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> list[str]:
    """A bracket that closes none is dropped: it may close one that was opened before the field began."""
    parts, depth, start = [], 0, 0
    marks = re.compile(rf"[(\[)\]]|{separator.pattern}", separator.flags)
    for found in marks.finditer(text):
        if found[0] in ("(", "["):
            depth += 1
        elif found[0] in (")", "]") and depth:
            depth -= 1
        elif not depth:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


PHRASE_END = re.compile(r"[;,](?!\d{3}\b)|(?<!\bft)(?<!\bvs)\.(?=\s|$)|\n(?=[A-Z][a-z]|- )")


def phrases_of(text: str) -> list[str]:
    """A line's end parts two phrases only if the next line begins as a sentence does."""
    phrases = (" ".join(part.split()).strip(" :(") for part in split_outside_brackets(text, PHRASE_END))
    return [phrase.removeprefix("- ") for phrase in phrases if re.search(r"\w", phrase)]
