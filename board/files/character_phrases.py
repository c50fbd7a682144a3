"""A character as an army list writes one: "Dame Oriel: F12, AC -1", or "with Brother Odo (cleric 3)"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from board.engine.muster_roll import NamedCharacter
from board.files.markup import QUOTED
from board.files.names import key_of, tidy_name
from board.limits import LONGEST_CHARACTER_NAME
from board.table.errors import BadInput
from rules.conversion.numbers import CHARACTER_CLASSES
from rules.grammar import singular_of

USUAL_CLASS = "fighter"
"""It stands in for any that the conversion does not know."""
SPELLINGS = {
    spelling: calling.calling
    for calling in CHARACTER_CLASSES.values()
    for spelling in calling.spellings.split(";")
}
"""The class whose rules each word has, as a druid has a cleric's."""
CLASS_NAMES = {
    key_of(spelling): calling if len(spelling) <= 3 or " " in spelling else spelling
    for spelling, calling in SPELLINGS.items()
}
"""How each is shown. Only an abbreviation or a phrase is changed."""
LETTERS = {calling.letters: calling.calling for calling in CHARACTER_CLASSES.values()}
KNOWN_CLASS = "|".join(spelling.replace(" ", "[ -]?") for spelling in SPELLINGS)
NUMBER = r"[1-9]\d?"
LEVEL = rf"(?:{NUMBER}(?:st|nd|rd|th)[ -]?(?:level|lvl)|(?:level|lvl)\.? ?{NUMBER})"
CLASS_AND_NUMBER = rf"(?i:(?:{KNOWN_CLASS})[ -]?{NUMBER})"
RANK = (
    rf"(?:(?i:{LEVEL} (?:(?:{KNOWN_CLASS})s?|[a-z]{{3,20}})|(?:{KNOWN_CLASS}),? {LEVEL})"
    rf"|{CLASS_AND_NUMBER}|[{''.join(LETTERS)}]{NUMBER})\b"
)
"""A class and a level. After the word "level" any class will do, whether or not it is known."""
OTHER_RANK = (
    rf"(?i:(?!(?:cost|points|pts|total|files?|ranks?|size|crew|figures|figs|level) )[a-z]{{3,20}} {NUMBER})"
)
"""Such as "Bard 9", which is a rank only after a person's name or before an armor class."""
ARMOR_CLASS = r"AC -?\d{1,2}"
STATISTIC = re.compile(
    ARMOR_CLASS + r"|MV \d{1,3}'?|AT \d(?:/\d)?|D \d{0,2}[d-]\d{1,2}(?:[-+]\d{1,2})?"
    r"|AL [a-z ]{1,16}|(?:lawful|neutral|chaotic)(?: good| evil)?"
    r"|(?:on (?:a )?)?(?:(?:light|medium|heavy) )?(?:war ?)?horse|mounted"
    r"|(?:short |long ?)?bow|(?:light |heavy )?crossbow|sling",
    re.IGNORECASE,
)
UNUSED_STATISTIC = re.compile(r"(?:Save|Sv|ML|THAC0|XP) [\w +-]{1,12}", re.IGNORECASE)
PLAIN_STATISTICS = [
    (re.compile(written, re.IGNORECASE), plain)
    for written, plain in (
        (r"\b(?:AC|armou?r class):? ?[-–−](?=\d)", "AC -"),
        (r"\b(?:AC|armou?r class):? ?(?=\d)", "AC "),
        (r"\b(AC -?\d+) ?[\[(]\d+[\])]", r"\1"),
        (r"\b(?:MV|move|movement):? ?(\d+)(?:[\"”″]|'')?", r"MV \1"),
        (r"\b(MV \d+)['’′](?: ?\(\d+['’′]\))?", r"\1'"),
        (r"(?<=[,;] )(?:#AT|AT|Att|Atk|attacks):? ?(?=\d)", "AT "),
        (r"(?<=[,;] )(?:(?:Dam|Dmg|damage):? ?|D: ?)(?=d?\d)", "D "),
        (r"\b(AL|Save|Sv|ML|THAC0|XP): ?", r"\1 "),
    )
]
HIT_POINTS = re.compile(
    r"(?:[,;] ?| [-–—|] |(?<=\())(?:(?:hp|hit points):? ?(\d{1,9})|(\d{1,9}) ?(?:hp|hit points))"
    r"(?= ?(?:[-–—|,;)]|$))",
    re.IGNORECASE,
)
RANK_IN_LINE = re.compile(rf"\b(?:{RANK}|{OTHER_RANK}(?=[,;] ?AC))")
QUOTED_NAME = re.compile(rf"(?<!\d){QUOTED.pattern}")
"""A mark after a digit stands for inches."""
BRACKETED_RANK = re.compile(rf"\((?:({RANK})|({OTHER_RANK}))(?:[,;][^()]*)?\)")
INTRODUCTION = re.compile(r"(?:.*\b|^)(with|including|led by) +(?=\S)", re.IGNORECASE)
CONJUNCTION = re.compile(r" ?(?:(?:and|&) )?", re.IGNORECASE)
NAME_ENDS = ",;()"


class Rank(NamedTuple):
    calling: str
    """As the player has it, such as "druid" or "bard"."""
    level: int

    @property
    def is_known(self) -> bool:
        """Whether the conversion has rules for its class."""
        return self.calling in SPELLINGS or self.calling in CHARACTER_CLASSES

    @property
    def rules_class(self) -> str:
        """The class by whose rules it is converted."""
        return self.calling if self.calling in CHARACTER_CLASSES else SPELLINGS.get(self.calling, USUAL_CLASS)


class WrittenCharacter(NamedTuple):
    character: NamedCharacter
    leads: bool = False
    """Whether he follows "led by"."""


def read_rank(text: str) -> Rank:
    """From text that matches RANK or OTHER_RANK."""
    level = int(re.findall(r"\d+", text)[0])
    word = re.sub(rf"(?i){LEVEL}|[\d, -]", "", text)
    return Rank(LETTERS.get(word) or class_name(word), level)


def class_name(word: str) -> str:
    return CLASS_NAMES.get(key_of(word)) or singular_of(word.lower())


def leading_rank(phrases: Sequence[str]) -> tuple[Rank, int] | None:
    """The class and level at the front, and how many phrases they take. A sheet has a column for each."""
    for span in (1, 2)[: len(phrases)]:
        if re.fullmatch(RANK, text := ", ".join(phrases[:span])):
            return read_rank(text), span
    has_armor_class = any(re.fullmatch(ARMOR_CLASS, phrase) for phrase in phrases)
    if has_armor_class and re.fullmatch(OTHER_RANK, phrases[0]):
        return read_rank(phrases[0]), 1
    if has_armor_class and re.fullmatch(rf"(?i)[a-z]{{3,20}}, {LEVEL}", text := ", ".join(phrases[:2])):
        return read_rank(text), 2
    return None


def character_span(phrases: Sequence[str]) -> int:
    """How many phrases at the front give a class, a level and any statistics. 0 if they give no character."""
    if not (found := leading_rank(phrases)):
        return 0
    span = found[1]
    while span < len(phrases) and any(
        pattern.fullmatch(phrases[span]) for pattern in (STATISTIC, UNUSED_STATISTIC)
    ):
        span += 1
    return span


def with_plain_statistics(line: str) -> str:
    """A character's line without the marks that mean something else in a list, as # and " do."""
    quoted, found = QUOTED_NAME.search(line), RANK_IN_LINE.search(line)
    if quoted and found and quoted.start() < found.start() < quoted.end():
        found = RANK_IN_LINE.search(line, quoted.end())
    if found:
        line, statistics = line[: found.end()], line[found.end() :]
        statistics, *name = re.split(r"((?<!\d)[\"“„«].*)", statistics, maxsplit=1)
        for written, plain in PLAIN_STATISTICS:
            statistics = written.sub(plain, statistics)
        return "".join([line, statistics, *name])
    return line


def split_off_hit_points(text: str) -> tuple[str, str]:
    """What is left of a line, and the number of any hit points that it gives."""
    found = HIT_POINTS.search(text)
    return (text.replace(found[0], "", 1), found[1] or found[2]) if found else (text, "")


def split_off_characters(text: str) -> tuple[str, list[WrittenCharacter]]:
    """What is left of a unit's line, and the characters that it names as being with the unit."""
    left, characters, done = "", list[WrittenCharacter](), 0
    for found in BRACKETED_RANK.finditer(text):
        start = max(done, *(text.rfind(mark, 0, found.start()) + 1 for mark in NAME_ENDS))
        before = text[start : found.start()]
        introduced = INTRODUCTION.match(before)
        follows = characters and not text[done:start].strip(" ,;")
        lead = introduced or (follows and CONJUNCTION.match(before))
        if lead and (name := before[lead.end() :].strip()) and (found[1] or not name.islower()):
            rank, name = read_rank(found[1] or found[2]), character_name(name)
            leads = bool(introduced and introduced[1].lower() == "led by")
            characters.append(WrittenCharacter(NamedCharacter(name, *rank), leads))
            left += text[done : start + (introduced.start(1) if introduced else 0)].rstrip(" ,;")
            done = found.end()
    return left + text[done:], characters


def character_name(name: str) -> str:
    """The name of one of a unit's men. Raises BadInput if a list could not hold it."""
    name = tidy_name(name)
    if len(name) > LONGEST_CHARACTER_NAME:
        raise BadInput(f"a character's name has at most {LONGEST_CHARACTER_NAME} characters.")
    if found := re.search(r'[,;()\[\]<>|#*_`"“”„«»]|//|\b(?:with|including|led by)\b', name, re.IGNORECASE):
        raise BadInput(f"the name of one of a unit's men can't hold \"{found[0]}\".")
    return name


def characters_phrase(characters: Sequence[NamedCharacter]) -> str:
    return ", ".join(f"with {character}" for character in characters)
