"""A stat block's attacks and their damage, which may be in one field or in two."""

import re
from typing import NamedTuple

from board.files.stat_blocks.fields import split_outside_brackets
from board.files.stat_blocks.numbers import check_not_a_date
from board.files.stat_blocks.specials import missile_in
from rules.conversion.stat_block import MeleeAttack

DICE = re.compile(
    r"(?<![\w.])(?:(\d{0,3}) ?d(\d{1,3})|(\d{1,3}) ?(?:-|to) ?(\d{1,3})(?!\d|d\d)"
    r"|(?:by |as )?weapon(?: type)?)(?: ?([-+]) ?(\d{1,2})(?![\dd]))?"
)
TIMES = re.compile(r"\(? ?x ?(\d{1,2})\b\)?|^(\d{1,2}) ?x ?(?=\(?\d)")
FLAT = re.compile(r"(\d{1,3})(?:\.0+)?(?: ?(?:hp|pts?|points?|each|plus|and)\b|\b(?!['\"%]| ?[a-z]))")
"""Damage that is not rolled."""
TO_HIT = re.compile(r" ?[-+]\d{1,2} (?:melee|missile(?: fire)?|ranged|to hit)\b")
ITEMIZED = re.compile(r"\d{1,2} ?\(([^()]*[a-z]{3}[^()]*)\)$")
"""A total and then its parts, as in "3 (2 claws, bite)"."""
OR = re.compile(r"\bor\b")
AND = re.compile(r"[,/&]|\band\b|\bplus\b|\+(?! ?\d+(?!\d| ?[a-z]))")
NO_BLOW = re.compile(
    r"\b(breath\w*|spells?|gaze|magic$|special|spikes|javelins?|darts?|thrown|spit\w*|spray|song|wail|howl)\b"
)
NOTHING = re.compile(r"(0|nil|none)\b")
COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
MOST_ATTACKS = 99


class _Item(NamedTuple):
    """One entry of a list of attacks or of damages."""

    times: int
    name: str
    damage: MeleeAttack | None
    rest: str
    """Whatever else it says."""

    @property
    def is_melee(self) -> bool:
        return not (NO_BLOW.search(self.name) or missile_in(self.name))


class AttackReading(NamedTuple):
    melee: tuple[MeleeAttack, ...]
    remarks: list[str]
    """Missiles, breath, poison and the like."""
    assumed: list[str]


def read_attacks(attacks: str, damage: str) -> AttackReading:
    """Either may be empty."""
    check_not_a_date("number of attacks", attacks)
    check_not_a_date("damage", damage)
    attacks, damage, assumed = TO_HIT.sub("", attacks.lower()), damage.lower(), []
    if (parts := ITEMIZED.match(attacks)) and _adds_up(attacks, parts[1]):
        attacks = parts[1]
    if NOTHING.match(attacks):
        return AttackReading((), [], [])
    if rate := re.match(r"(\d{1,2}) ?/ ?([1-9])(?! ?[a-z\d])", attacks):
        attacks = f"{max(1, int(rate[1]) // int(rate[2]))}{attacks[rate.end() :]}"
    choices = _choices(attacks, is_damage=False)
    damages = _choices(damage, is_damage=True)
    chosen = next((place for place, choice in enumerate(choices) if any(item.is_melee for item in choice)), 0)
    listed = [item for item in choices[chosen] if item.is_melee] if choices else []
    remarks = [
        remark
        for choice in (*choices, *damages)
        for item in choice
        for remark in _remarks(item, is_chosen=item in listed or any(choice is other for other in damages))
    ]
    dealt = (
        [item for item in damages[chosen if chosen < len(damages) else 0] if item.damage] if damages else []
    )
    if choices and len(dealt) == len(choices[chosen]) and listed:
        dealt = [hit for hit, item in zip(dealt, choices[chosen], strict=True) if item.is_melee]
    if not listed:
        listed = [_Item(1, "", None, "")]
        dealt = [] if choices else dealt
        assumed.append("one melee attack a round, since the block gives none")
    melee = _with_damage(listed, [item for item in dealt if item.is_melee])
    if not dealt and not all(item.damage for item in listed):
        assumed.append("damage 1d6, since the block gives none")
    elif "weapon" in (damage or attacks) and not re.search(r"\d-\d|d\d", damage or attacks):
        assumed.append("damage 1d6, for a weapon")
    return AttackReading(melee[:MOST_ATTACKS], remarks, assumed)


def _adds_up(total: str, parts: str) -> bool:
    first = next(iter(_choices(parts, is_damage=False)), [])
    return sum(item.times for item in first) == int(total.partition("(")[0])


def _choices(text: str, is_damage: bool) -> list[list[_Item]]:
    """The lists that "or" joins. In "2 claws/1 bite or breath/1 tail" the tail belongs with the claws."""
    choices: list[list[_Item]] = []
    for part in split_outside_brackets(text, OR):
        entries = split_outside_brackets(part.strip().removeprefix("[").removesuffix("]"), AND)
        items = [_item(entry.strip(), is_damage) for entry in entries if re.search(r"\w", entry)]
        if choices and items and not items[0].is_melee:
            choices[-1] += items[1:]
            del items[1:]
        if items:
            choices.append(items)
    return choices


def _item(text: str, is_damage: bool) -> _Item:
    times = 1
    if not is_damage:
        text = re.sub(rf"^({'|'.join(COUNTS)})\b(?!-)", lambda word: COUNTS[word[0]], text)
        if count := re.match(
            r"(\d{1,3})(?![\d]|d\d)(?:\.0+)?(?: ?(?:-|to) ?\d+)? ?(?:x\b|x(?=[a-z]{3}))? ?", text
        ):
            times, text = int(count[1]), text[count.end() :]
    if repeated := TIMES.search(text):
        times, text = int(repeated[1] or repeated[2]), TIMES.sub(" ", text)
    name, bracket, inside = text.partition("(")
    found = list(DICE.finditer(inside if bracket and not is_damage else text))
    rolled = next((dice for dice in found if dice[2] or dice[4]), None)
    damage = _damage(rolled or found[0]) if found and (rolled or is_damage or bracket) else None
    if not damage and (flat := FLAT.match(text if is_damage else inside)):
        damage = MeleeAttack(mean=float(flat[1]), six_siders=0)
    if is_damage:
        name, inside = text, ""
    return _Item(max(1, times), _words(name, keep="weapon" in name and not is_damage), damage, _words(inside))


def _words(text: str, keep: bool = False) -> str:
    """Without its dice and its padding. `keep` spares the word "weapon"."""
    bare = text if keep else DICE.sub(" ", text)
    bare = re.sub(
        r"\b(or|each|per|attacks?|damage|points?|\d*hp|round|plus|and)\b|[\d()\[\]+,:.*/'\"-]", " ", bare
    )
    return " ".join(bare.split())


def _damage(dice: re.Match[str]) -> MeleeAttack:
    plus = int(dice[5] + dice[6]) if dice[5] else 0
    if dice[2]:
        count, sides = int(dice[1] or 1), int(dice[2])
        return MeleeAttack(mean=count * (sides + 1) / 2 + plus, six_siders=count if sides == 6 else 0)
    if dice[4]:
        least, most = int(dice[3]), int(dice[4])
        return MeleeAttack(mean=(least + most) / 2 + plus, six_siders=least if most == 6 * least else 0)
    return MeleeAttack(mean=MeleeAttack().mean + plus)


def _remarks(item: _Item, is_chosen: bool) -> list[str]:
    """What an item says that is no plain blow."""
    if not item.is_melee:
        return [f"{item.name} {item.rest}".strip()]
    if item.damage and is_chosen and not item.rest:
        return [item.name] if _is_effect(item.name) else []
    named = [item.name] if _is_effect(item.name) or (item.name and not is_chosen) else []
    return [*named, item.rest] if item.rest else named


def _is_effect(name: str) -> bool:
    return bool(
        re.search(r"\b(pikes?|poison\w*|paraly\w+|drain\w*|disease|petrif\w+|swallow\w*|acid|rot)\b", name)
    )


def _with_damage(listed: list[_Item], dealt: list[_Item]) -> tuple[MeleeAttack, ...]:
    """Each attack with its damage: its own, or the one in its place in the list of damages."""
    listed = [item for item in listed if item.damage or not _is_effect(item.name) or item is listed[0]]
    each = [item for item in listed for _ in range(item.times)]
    hits = [item for item in dealt for _ in range(item.times)]
    if len(hits) < len(each) and len(dealt) == len(listed):
        hits = [hit for hit, item in zip(dealt, listed, strict=True) for _ in range(item.times)]
    hits = hits[:1] * (len(each) - len(hits)) + hits
    attacks = []
    for place, item in enumerate(each):
        hit = hits[place] if hits else item
        attacks.append((item.damage or hit.damage or MeleeAttack())._replace(name=item.name or hit.name))
    return tuple(attacks)
