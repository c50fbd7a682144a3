"""Matching what a player typed to a troop type or a game, however it was spelt."""

import difflib
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from board.engine.games import REFEREES
from board.engine.referee import Referee
from board.table.errors import BadInput
from rules import words
from rules.profiles import Profile

SPELLINGS = (("armour", "armor"), ("grey", "gray"), ("sabre", "saber"), ("spectre", "specter"))
PLURALS = (("men$", "man"), ("ies$", "y"), ("ves$", "f"), ("(?<!s)s$", ""))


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


def _spellings(roster: Sequence[Profile]) -> dict[str, Profile]:
    known = {key_of(spelling): troop for troop in roster for spelling in troop.aliases.split(";") if spelling}
    return known | {key_of(troop.name): troop for troop in roster}


def named_troop(name: str, roster: Sequence[Profile]) -> Profile | None:
    return _spellings(roster).get(key_of(name))


def find_troop(name: str, roster: Sequence[Profile]) -> Profile:
    if troop := named_troop(name, roster):
        return troop
    known = {key: troop.name for key, troop in _spellings(roster).items()}
    hint = nearest(name, known) or f"The types are {_all(roster)}."
    raise BadInput(f'unknown troop type "{name[:80]}". {hint}')


def nearest(name: str, known: Mapping[str, str]) -> str:
    """A question that offers the closest names, if any is close. `known` gives the name for each key."""
    close = difflib.get_close_matches(key_of(name)[:80], known, n=6, cutoff=0.6)
    close += [key for key in known if len(key_of(name)) > 3 and key_of(name) in key]
    names = list(dict.fromkeys(known[key] for key in close))[:3]
    return f"Did you mean {words.listed(names, 'or')}?" if names else ""


def _all(roster: Sequence[Profile]) -> str:
    return words.listed([troop.name for troop in roster])


def find_rules(name: str) -> Referee:
    for referee in REFEREES.values():
        if key_of(name) in (key_of(referee.name), key_of(referee.title)):
            return referee
    raise BadInput(f'unknown rules "{name[:80]}". This release plays {words.listed(list(REFEREES))}.')
