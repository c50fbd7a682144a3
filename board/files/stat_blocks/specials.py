"""What a stat block's remarks and its name say of its special abilities. The patterns are in CSV files."""

import re
from collections.abc import Iterable, Iterator

from board.files.stat_blocks.fields import LONGEST_REMARK, PACKAGE
from rules import words
from rules.conversion.numbers import NUMBERS
from rules.conversion.stat_block import Special
from rules.tables import read_rows

WORD_ROWS = read_rows(PACKAGE, "words.csv")
WORDS = {
    kind: {row["term"]: re.compile(rf"\b(?:{row['pattern']})\b") for row in WORD_ROWS if row["kind"] == kind}
    for kind in {row["kind"] for row in WORD_ROWS}
}
"""For each kind of word, the pattern of each term. The first that fits is meant."""
ENERGY = "|".join(row["pattern"] for row in WORD_ROWS if row["kind"] == "energy")
PATTERNS = [
    (row.get("kind", ""), re.compile(row["pattern"].replace("ENERGY", ENERGY)))
    for row in read_rows(PACKAGE, "specials.csv")
]
"""The first that fits is meant. One with no kind stops a denial from being read as a gift."""
NOTHING = re.compile(r"(nil|none|no|n/?a|standard|normal|each|see (below|text|above))(/nil)?", re.IGNORECASE)
IMMUNITY = re.compile(r"\bimmun\w+ to ", re.IGNORECASE)
WITHSTOOD = re.compile(
    rf"(and |or )?({ENERGY}|sleep|charm|hold|fear|paralysis|disease|(normal|non-?magical) weapons)\b",
    re.IGNORECASE,
)
RANKS = r"(chief\w*|king|queen|jarl|lord|warriors?|guards?|shaman|hatchlings?|whelps?|young)"


def _plain(text: str) -> str:
    return re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text.lower())


def _term(kind: str, text: str) -> str:
    return next((term for term, pattern in WORDS[kind].items() if pattern.search(_plain(text))), "")


def missile_in(text: str) -> str:
    """The missile weapon that it names, or an empty string."""
    return _term("missile", text)


def _single_remarks(remarks: Iterable[str]) -> Iterator[str]:
    """Each says one thing, so "immune to fire, cold and acid" becomes three."""
    listing = False
    for remark in (remark[: 4 * LONGEST_REMARK] for remark in remarks):
        is_list = IMMUNITY.search(remark) or (listing and WITHSTOOD.match(remark))
        parts = re.split(r": | and | or |/" if is_list else r" and (?!(?:-?\d to )?morale|magic)", remark)
        if not (is_list or any(_special(part).kind for part in parts)):
            parts = [remark]
        for part in parts:
            if listing and WITHSTOOD.match(part) and not re.search("breath|bite|sting|touch|aura", part):
                yield f"immune to {re.sub('^(and|or) ', '', part)}"
            else:
                listing = bool(IMMUNITY.search(part))
                yield part.removeprefix("and ")


def _special(remark: str) -> Special:
    plain, text = _plain(remark), remark[:LONGEST_REMARK].strip()
    kind = next((kind for kind, pattern in PATTERNS if pattern.search(plain)), None)
    if kind is None and (missile := missile_in(remark)):
        return Special(text, "missile", missile)
    if kind in ("immune", "breath"):
        return Special(text, kind, _term("energy", remark))
    if kind == "morale" and (bonus := re.search(r"\+(\d{1,3})", plain)):
        return Special(text, kind, amount=int(bonus[1]))
    if kind == "detection" and (reach := re.search(r"""(\d{1,4}) ?('|ft|feet)?""", plain)):
        inches = int(reach[1]) * NUMBERS.inches_per_foot if reach[2] else int(reach[1])
        return Special(text, kind, amount=max(1, round(inches)))
    return Special(text, kind or "")


def read_specials(name: str, calling: str, remarks: Iterable[str]) -> tuple[list[Special], list[str]]:
    """The specials, and what was assumed in finding them."""
    found = [_special(remark) for remark in _single_remarks(remarks) if not NOTHING.fullmatch(remark.strip())]
    assumed = []
    for special in _from_name(name, calling):
        if not any(other.kind == special.kind for other in found):
            found.append(special)
            assumed.append(f"{special.term or special.kind}, from its name")
    found = _with_one_breath(found, name, assumed)
    if any(special.kind == "silver-to-hit" for special in found):
        found = [special for special in found if special.kind != "magic-to-hit"]
    missile = next((special for special in found if special.kind == "missile"), None)
    if (
        missile
        and re.match("short|light", missile.term)
        and not re.search("short|light", missile.text.lower())
    ):
        assumed.append(f'"{missile.text}" means {words.one(missile.term)}')
    unique = {
        (special.kind, special.term) if special.kind else special.text: special for special in found[::-1]
    }
    return [special for special in found if special in unique.values()], assumed


def _from_name(name: str, calling: str) -> Iterator[Special]:
    """A giant rat is no giant, so some words count only where they are the name's noun."""
    plain, noun_part = _plain(f"{name} {calling}"), re.split(r"[,(]| of ", _plain(name))[0].strip()
    for kind, pattern in WORDS["name"].items():
        if found := pattern.search(plain):
            yield Special(found[0], kind)
    for kind, pattern in WORDS["noun"].items():
        if found := re.search(rf"({pattern.pattern})( {RANKS})?( \d+)?$", noun_part):
            yield Special(found[1], kind)
    if not re.search("rock|boulder|stone", plain) and (missile := missile_in(name)):
        yield Special(name, "missile", missile)


def _with_one_breath(found: list[Special], name: str, assumed: list[str]) -> list[Special]:
    """A dragon has a breath, and a breath has a kind."""
    breaths = [special for special in found if special.kind == "breath"]
    if any(breath.term for breath in breaths):
        return [special for special in found if special.kind != "breath" or special.term]
    is_dragon = any(special.kind == "dragon" for special in found)
    if not (breaths or is_dragon):
        return found
    energy = _term("energy", name) or (_term("colour", name) if is_dragon else "") or "fire"
    assumed.append(f"its breath is {energy}, since the block does not say")
    breath = Special(breaths[0].text if breaths else "a dragon's breath", "breath", energy)
    return [*(special for special in found if special.kind != "breath"), breath]
