"""Matching what a player typed to a troop type or a game, however it was spelt."""

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.files.sheets import visible
from board.files.synonyms import NAME_WORDS
from board.limits import LONGEST_NAME
from board.table.errors import BadInput
from rules import words
from rules.profiles import Profile

SPELLINGS = (("armour", "armor"), ("grey", "gray"), ("sabre", "saber"), ("spectre", "specter"))
MOST_LISTED = 16
MOST_OFFERED = 6
PLURALS = (("men$", "man"), ("ies?$", "y"), ("ves$", "f"), ("(?<!s)s$", ""))


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """The same for names that differ only in case, spacing, accents, number or British spelling."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    for british, american in SPELLINGS:
        plain = plain.replace(british, american)
    key = "".join(letter for letter in plain if letter.isalnum())
    for plural, singular in PLURALS:
        key = re.sub(plural, singular, key)
    return key


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """The same for names whose words are only reordered, shortened or swapped for their synonyms."""
    spelt = re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|(?<=\bx)-", "", name.casefold()))
    return tuple(sorted(filter(None, (key_of(NAME_WORDS.get(word, word)) for word in spelt))))


def tidy_name(name: str) -> str:
    """On one line, with no control characters, and short enough to show."""
    return visible(name)[:LONGEST_NAME].strip()


def with_own(roster: Sequence[Profile], own: Sequence[Profile]) -> tuple[Profile, ...]:
    """A roster and then a player's own types, which take the place of any of the same names."""
    taken = {key_of(troop.name) for troop in own}
    return (*(troop for troop in roster if key_of(troop.name) not in taken), *own)


def spellings(roster: Sequence[Profile]) -> dict[str, Profile]:
    """Each type, by the keys of its name and its aliases."""
    known = {key_of(spelling): troop for troop in roster for spelling in troop.aliases.split(";") if spelling}
    return known | {key_of(troop.name): troop for troop in roster}


def find_troop(name: str, roster: Sequence[Profile]) -> Profile:
    known = spellings(roster)
    if troop := known.get(key_of(name)):
        return troop
    hint = nearest(name, {key: troop_type.name for key, troop_type in known.items()})
    names = [troop_type.name for troop_type in roster]
    listed = (
        f"The types {'are' if len(names) <= MOST_LISTED else 'include'} {'; '.join(names[:MOST_LISTED])}."
    )
    raise BadInput(f'unknown troop type "{name[:80]}". {hint or listed}')


def nearest(name: str, known: Mapping[str, str]) -> str:
    """A question that offers the closest names, if any is close. `known` gives the name for each key."""
    sought = key_of(name[:80])
    sought_words = set(words_of(name[:80]))
    wider = [other for other in dict.fromkeys(known.values()) if sought_words <= set(words_of(other))]
    if sought_words and wider:
        return f"Did you mean {words.listed(wider[:MOST_OFFERED], 'or')}?"
    close = difflib.get_close_matches(sought, known, n=6, cutoff=0.6)
    close += [key for key in known if len(sought) > 3 and sought in key]
    names = list(dict.fromkeys(known[key] for key in close))[:3]
    return f"Did you mean {words.listed(names, 'or')}?" if names else ""


def find_rules(name: str) -> Referee:
    for referee in REFEREES.values():
        if key_of(name) in (key_of(referee.name), key_of(referee.title)):
            return referee
    raise BadInput(f'unknown rules "{name[:80]}". This release plays {words.listed(list(REFEREES))}.')
