"""Reading one stat block, with any mount that it rides."""

import re
from collections.abc import Sequence
from dataclasses import replace

from board.files.names import tidy_name
from board.files.stat_blocks import LONGEST_BLOCK, MOST_CREATURES
from board.files.stat_blocks.attacks import DICE, read_attacks
from board.files.stat_blocks.fields import CLASS_WORD, BlockField, phrases_of, plain_text, split_fields
from board.files.stat_blocks.numbers import (
    FLYING,
    OTHER_WAY,
    Speeds,
    read_armor_class,
    read_hit_dice,
    read_speeds,
)
from board.files.stat_blocks.specials import NOTHING, read_specials
from board.table.errors import BadInput
from rules import words
from rules.conversion.numbers import CHARACTER_CLASSES, HORSES, NUMBERS
from rules.conversion.stat_block import StatBlock

UNNAMED = "Monster"
RIDES = (
    r"(?:\b(?:(?:mounted|riding)\s+(?:up)?on|riding|rides|astride|on)\s+|\bmount\s?:\s*)"
    r"(?:(?:an?|the|his|her|its|their)\s+)?"
)
OWN_MOUNT = re.compile(rf"{RIDES}(?:(fighting|docile)\s+)?(?=[^\W\d])", re.IGNORECASE)
HORSE = re.compile(
    rf"(?:{RIDES}|(?<=[,;] ))(?:(light|medium|heavy)\s+)?(?:war\s?|riding\s+)?horse(?:s|back)?"
    r"(?=\s*(?:[,;:.()\n]|$))"
    r"|(?<=[,;] )mounted(?=\s*(?:[,;.)\n]|$))",
    re.IGNORECASE,
)
DOCILE = re.compile(r"horse|pon(y|ies)|camel|mule|donkey|\box|steed|charger|destrier", re.IGNORECASE)
ALIGNMENTS = (
    ("chaotic", r"\bevil\b|^[lnc]?e\b"),
    ("lawful", r"\bgood\b|^[lnc]?g\b"),
    ("chaotic", r"^chao|^cn?\b"),
    ("lawful", r"^law|^ln?\b"),
    ("neutral", r"^(true )?neutral|^t?n\b"),
)
"""The first that fits is meant."""
BARE_ALIGNMENT = re.compile(r"(lawful|chaotic|neutral)( (good|evil|neutral))?", re.IGNORECASE)
REMARK_FIELDS = ("special", "named special", "mount", "unused", "save", "rank")


def read_block(text: str, name: str = "") -> StatBlock:
    """`name` is for a block whose text has none. Raises BadInput, naming what the block lacks."""
    if len(text) > LONGEST_BLOCK:
        raise BadInput(f"a stat block has at most {LONGEST_BLOCK:,} characters.")
    plain = plain_text(text)
    rider, mount = _rider_and_mount(plain)
    block = _BlockReader(rider, name).block()
    if mount:
        block = replace(block, mount=mount)
    written = f"Name: {name}\n{plain}" if name else plain
    return replace(block, text=written.replace("\n", " | "))


def name_in(text: str) -> str:
    """The name of a block that may not be readable, or an empty string."""
    return _BlockReader(plain_text(text[:LONGEST_BLOCK]), "").name


def has_rank(fields: Sequence[BlockField]) -> bool:
    return any(field.kind in ("hit dice", "rank", "level") for field in fields)


def _rider_and_mount(text: str) -> tuple[str, StatBlock | None]:
    """The rider's part of the text, and what he rides."""
    for found in list(OWN_MOUNT.finditer(text))[:20]:
        head, fields = split_fields(text[found.end() :])
        is_block = len(head.split()) <= 5 and not re.search(r"[,;]\s*\w", head) and has_rank(fields)
        if is_block and has_rank(split_fields(text[: found.start()])[1]):
            return text[: found.start()], _own_mount(text[found.end() :], (found[1] or "").lower())
    for found in HORSE.finditer(text):
        in_name = found.start() < len(split_fields(text)[0])
        if found.start() and (not in_name or found[0].lower().startswith(("on", "mounted"))):
            rider = (
                text if in_name and text[found.start() - 2] not in ",;:" else text.replace(found[0], "", 1)
            )
            return rider, _stock_horse((found[1] or "").lower())
    return text, None


def _own_mount(text: str, temper: str) -> StatBlock:
    try:
        mount = _BlockReader(text, "").block()
    except BadInput as error:
        raise BadInput(f"its mount: {error}") from None
    fights = temper == "fighting" if temper else not DOCILE.search(mount.name)
    guess = () if temper else (f"it is a {'fighting' if fights else 'docile'} mount",)
    return replace(mount, fights_alone=fights, assumed=(*mount.assumed, *guess))


def _stock_horse(weight: str) -> StatBlock:
    horse = HORSES[weight or "medium"]
    assumed = () if weight else ("the block does not say which kind of horse",)
    return StatBlock(name=f"{horse.weight} horse", hit_dice=horse.hit_dice, move=horse.move, assumed=assumed)


class _BlockReader:
    """The fields of a block without its mount. Whatever follows a field's value is kept as a remark."""

    def __init__(self, text: str, name: str) -> None:
        head, self.fields = split_fields(text)
        self.values: dict[str, str] = {}
        self.remarks: list[str] = []
        self.assumed: list[str] = []
        self.head_count: int | None = None
        self.name = self._read_head(head)
        for field in self.fields:
            self._take(field)
        self.name = tidy_name(name or self.values.get("name") or self.name)

    def _read_head(self, head: str) -> str:
        """The name. A head count may come before it, and a description after."""
        head = re.sub(r"^(?:[-+;] ?|\d{1,3}[.)] )", "", head)
        if count := re.match(r"(\d{1,3}(?:,\d{3})+|\d{1,9}) ?x?\s+(?=\D)", head):
            self.head_count, head = int(count[1].replace(",", "")), head[count.end() :]
        is_wrapped = len(head.split()) <= 4 and not re.search(r"[\w)]\n$", head)
        ends = r":|;| - |\((?![^()]*\))" if is_wrapped else r":|;| - |\((?![^()]*\))|\n|(?<=\w{3})\. "
        name, *rest = re.split(ends, head, maxsplit=1)
        if count := re.search(r" (?:\((\d{1,6})\)|x ?(\d{1,6}))\W*$", name):
            self.head_count, name = int(count[1] or count[2]), name[: count.start()]
        self.remarks += phrases_of("".join(rest))
        name = re.sub(r",? an?$|,(?i: human| male| female)+$", "", " ".join(name.split()).strip(" ,.-*#\"'"))
        return name.title() if name.isupper() and len(name) > 3 else name

    def _take(self, field: BlockField) -> None:
        if field.kind == "name":
            value, _, rest = field.value.partition("\n")
            phrases = [value.strip(" ,;"), *phrases_of(rest)] if rest else phrases_of(field.value)
        else:
            phrases = phrases_of(field.value)
        if field.kind in REMARK_FIELDS:
            self._take_remarks(field, phrases)
        elif phrases and field.kind in self.values:
            self.remarks += [f"{field.label} {phrases[0]}", *phrases[1:]]
        elif phrases:
            length = 1
            while length < len(phrases) and _continues(field, phrases[length]):
                length += 1
            self.values[field.kind] = ", ".join(phrases[:length])
            self.remarks += phrases[length:]

    def _take_remarks(self, field: BlockField, phrases: list[str]) -> None:
        if field.kind == "rank":
            if self.values.setdefault("rank", field.label) != field.label:
                self.remarks.append(field.label)
        elif field.kind in ("unused", "save"):
            phrases = [
                phrase
                for phrase in phrases[1:]
                if re.search(r"[^\W\d]{4}", re.sub(r"(?i)\b(lair|wild|each|will)\b", "", phrase))
            ]
        elif field.kind != "special" and phrases and not NOTHING.fullmatch(phrases[0]):
            phrases[0] = f"{field.label.lower()} {phrases[0]}"
        self.remarks += phrases

    def block(self) -> StatBlock:
        values = self.values
        calling, hit_dice = self._rank()
        written_class = values.get("armor class") or values.get("ascending class")
        if hit_dice is None:
            lacks = "hit dice (HD) or a level" + ("" if written_class else ", and an armor class (AC)")
            raise BadInput(f"it lacks {lacks}.")
        armor_class = read_armor_class(written_class) if written_class else None
        ascending = armor_class is not None and (
            armor_class > NUMBERS.worst_descending_class or "armor class" not in values
        )
        speeds = self._speeds(ascending and not re.match(r"\d+ ?\[", written_class or ""))
        if armor_class is not None and ascending:
            is_basic_fantasy = speeds.in_feet and not re.match(r"\d+ ?\[", written_class or "")
            top = NUMBERS.basic_fantasy_from if is_basic_fantasy else NUMBERS.ascending_from
            self.assumed.append(
                f"armor class {armor_class} is ascending, and is {top - armor_class} descending"
            )
            armor_class = top - armor_class
        if "leather" in (written_class or "").lower():
            self.remarks.append("leather")
        attacks = read_attacks(values.get("attacks", ""), values.get("damage", ""))
        alignment = self._alignment()
        name = self._checked_name()
        specials, guesses = read_specials(name, calling, [*attacks.remarks, *self._morale(), *self.remarks])
        flight = speeds.flight
        if not flight and (
            flies := next((special for special in specials if special.kind == "flight"), None)
        ):
            flight = self._flight_in(flies.text, speeds, ascending)
        points = re.match(r"\d{1,5}", values.get("hit points", "")) or re.search(
            r"(?<=\()\d{1,5}(?= ?hp)", values.get("hit dice", "")
        )
        return StatBlock(
            name=name,
            hit_dice=hit_dice,
            head_count=self._head_count(),
            calling=calling,
            hit_points=int(points[0]) if points else None,
            armor_class=armor_class,
            move=speeds.ground,
            flight=flight,
            attacks=attacks.melee,
            alignment=alignment,
            specials=tuple(specials),
            cost=values.get("cost", ""),
            figure=values.get("figure", ""),
            solo=self._solo(),
            assumed=(*self.assumed, *attacks.assumed, *guesses),
        )

    def _checked_name(self) -> str:
        if re.search(r"\w", self.name):
            return self.name
        if rank := self.values.get("rank"):
            return tidy_name(rank[0].upper() + rank[1:])
        self.assumed.append(f'the name "{UNNAMED}", since the block gives none')
        return UNNAMED

    def _rank(self) -> tuple[str, int | None]:
        """A character's class and level, or an empty string and a monster's hit dice."""
        values = self.values
        said = " ".join(filter(None, (values.get(kind) for kind in ("rank", "class", "level"))))
        level = re.search(r"\d{1,3}", said)
        calling = _calling_in(said)
        if "hit dice" in values and not (level and calling):
            return calling, read_hit_dice(values["hit dice"])
        if not level:
            return "", None
        for remark in () if calling else [remark for remark in self.remarks if CLASS_WORD.fullmatch(remark)]:
            calling = _calling_in(remark)
            self.remarks.remove(remark)
        if not (calling := calling or _calling_in(self.name)):
            self.assumed.append("a fighter, since the block names no class that is known")
        return calling or "fighter", max(1, int(level[0]))

    def _speeds(self, ascending: bool) -> Speeds:
        value = self.values.get("move", "")
        speeds = read_speeds(value, ascending)
        if speeds.assumed:
            self.assumed.append(speeds.assumed)
        if other_way := OTHER_WAY.search(value):
            self.remarks.append(f"its {other_way[0].lower()} speed")
        elif "//" in value:
            self.remarks.append("its swimming speed")
        if "flight" in self.values:
            speeds = speeds._replace(flight=read_speeds(self.values["flight"], ascending).ground or 0)
        return speeds

    def _flight_in(self, remark: str, speeds: Speeds, ascending: bool) -> float:
        """The speed of a creature that is said to fly, outside its move."""
        if flight := read_speeds(remark, ascending).flight:
            return flight
        flight = speeds.ground or HORSES["light"].move
        self.assumed.append(f"it flies {words.inches(flight)}, since the block gives no speed for that")
        return flight

    def _morale(self) -> list[str]:
        """Any remark that its morale score amounts to."""
        value = self.values.get("morale", "")
        if re.match(rf"{NUMBERS.fearless_morale}(?![\d-])", value):
            return [f"fearless, at morale {NUMBERS.fearless_morale}"]
        return [f"morale {value}"] if value.startswith("+") else []

    def _alignment(self) -> str:
        value = self.values.get("alignment", "")
        for remark in [remark for remark in self.remarks if BARE_ALIGNMENT.fullmatch(remark)]:
            value = value or remark
            self.remarks.remove(remark)
        for alignment, pattern in ALIGNMENTS:
            if re.search(pattern, value.lower()):
                return alignment
        if value:
            self.assumed.append(f'neutral, for the alignment "{value[:30]}"')
        return "neutral"

    def _head_count(self) -> int | None:
        written = re.fullmatch(r"(\d{1,9})(\.0+)?", self.values.get("head count", "").replace(",", ""))
        count = int(written[1]) if written else self.head_count
        if count and count > MOST_CREATURES:
            raise BadInput(f"a head count is at most {MOST_CREATURES:,}.")
        return count or None

    def _solo(self) -> bool | None:
        if not (value := self.values.get("solo", "").lower()):
            return None
        if value not in ("yes", "true", "1", "no", "false", "0"):
            raise BadInput(f'solo must be yes or no, not "{value[:20]}".')
        return value in ("yes", "true", "1")


def _continues(field: BlockField, phrase: str) -> bool:
    """Whether a phrase is more of a field's value, as the bite is in "2 claws, 1 bite"."""
    if re.search(rf";\s*{re.escape(phrase[:3])}", field.value) and field.kind != "move":
        return False
    if field.kind == "move":
        is_marked = FLYING.search(phrase) or OTHER_WAY.search(phrase) or phrase.lower().startswith("unarmo")
        return bool(is_marked and re.search(r"\d", phrase)) or phrase.isdecimal()
    if field.kind == "attacks":
        return bool(
            re.match(
                r"(?i)\d+ ?x? ?[a-z]|or\b|(bite|claw|tail|sting|gore|horn|beak)s?\b|[\w ]+\(\d*d\d", phrase
            )
        )
    if field.kind == "damage":
        return bool(DICE.match(phrase.lower()) or re.match(r"(?i)or\b|\w+ \(?\d*d\d+\S*$", phrase))
    return field.kind == "cost" and phrase.isdecimal()


def _calling_in(text: str) -> str:
    found = CLASS_WORD.search(text)
    key = re.sub(r"[\s-]", "", found[0].lower()) if found else ""
    for calling in CHARACTER_CLASSES.values():
        spellings = calling.spellings.replace(" ", "").split(";")
        if key in spellings or key.removesuffix("s") in spellings:
            return calling.calling
        if not found and re.match(rf"{calling.letters}\s?\d", text):
            return calling.calling
    return ""
