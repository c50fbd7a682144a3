"""Sentences that agree with their subject, which may be one figure or a unit of many.

A sentence is written once, as it is said of many, with the words that must agree in braces:

>>> say(Subject("Ogre", "it"), "{name} {are} in melee with {}, so {they} can't shoot.", "Elves")
"Ogre is in melee with Elves, so it can't shoot."

Names and other text go in as values, never into the template, so whatever they hold stays text.
"""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import Literal, NamedTuple

Pronoun = Literal["they", "he", "it"]

PRONOUNS = {
    "he": {"they": "he", "them": "him", "their": "his", "those": "that"},
    "it": {"they": "it", "them": "it", "their": "its", "those": "that"},
}
IRREGULAR_VERBS = {"are": "is", "have": "has", "were": "was", "don't": "doesn't"}
UNCHANGING_VERBS = {"can", "can't", "could", "may", "must", "should", "will", "would", "is", "has"}

PLURAL_ENDINGS = (
    (r"(zomb|pix|nix|brown|valkyr|faer|selk|kelp|gen)ies$", r"\1ie"),
    (r"ies$", "y"),
    (r"([lr]|thie)ves$", r"\1f"),
    (r"(ss|x|sh|ch)es$", r"\1"),
    (r"(?<![sui])(?<!cyclop)s$", ""),
    (r"(m)en$", r"\1an"),
)
"""How a regular plural ends, and its singular. The first that fits is used."""
LETTER = re.compile(r"(?: [A-Z]\d*| \d+| \(\d+\))*$")
"""What tells apart the units that share a name: " B", " B2", " 3" or " (2)"."""


class Subject(NamedTuple):
    """Whoever a sentence is about."""

    name: str
    pronoun: Pronoun = "they"

    def form(self, word: str) -> str:
        """The form of a verb or pronoun that agrees with it, given the form for many."""
        return _form(word, self.pronoun)

    def phrase(self, predicate: str) -> str:
        """A phrase of which only the first word must agree: "fight Orcs" gives "fights Orcs"."""
        verb, space, rest = predicate.partition(" ")
        return f"{self.form(verb)}{space}{rest}"

    def does(self, predicate: str) -> str:
        """Its name and such a phrase: "Ogre fights Orcs"."""
        return f"{self.name} {self.phrase(predicate)}"


class Noun(NamedTuple):
    """What a troop type is called."""

    one: str
    many: str
    alone: bool = False
    """Each figure is a unit by itself, and so is singular whatever it is called."""

    def is_singular(self, name: str, mustered: int) -> bool:
        """Whether a unit is spoken of as one. Its losses change nothing, since it keeps its name."""
        if self.alone or mustered > 1:
            return mustered == 1
        stem = LETTER.sub("", name)
        return stem.endswith(self.one) or singular_of(stem) == stem


def say(subject: Subject, template: str, *values: object) -> str:
    """In the template `{name}` is the subject, each `{}` a value, and any other `{word}` must agree."""
    return template.format(*values, name=subject.name, **_agreeing_words(template, subject.pronoun))


@cache
def _agreeing_words(template: str, pronoun: Pronoun) -> dict[str, str]:
    fields = (field for _, field, _, _ in Formatter().parse(template))
    return {field: _form(field, pronoun) for field in fields if field and field != "name"}


@cache
def _form(word: str, pronoun: Pronoun) -> str:
    if pronoun == "they" or word in UNCHANGING_VERBS:
        return word
    if word[:1].isupper():
        return _form(word.lower(), pronoun).capitalize()
    if irregular := PRONOUNS[pronoun].get(word) or IRREGULAR_VERBS.get(word):
        return irregular
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "sh", "ch", "o")) else f"{word}s"


@lru_cache(maxsize=1024)
def singular_of(name: str) -> str:
    """The singular of a regular plural. Any other name comes back as it is."""
    for plural, singular in PLURAL_ENDINGS:
        shorter, found = re.subn(plural, singular, name, flags=re.IGNORECASE)
        if found:
            return shorter or name
    return name


def plural_of(name: str) -> str:
    """The plural of what one figure is called: "Swordsman A" gives "Swordsmen A"."""
    noun = LETTER.sub("", name)
    letter = name.removeprefix(noun)
    if noun.lower().endswith("man"):
        return f"{noun[:-2]}en{letter}"
    if noun.endswith(("lf", "rf", "Thief")):
        return f"{noun[:-1]}ves{letter}"
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies{letter}"
    if noun.endswith(("x", "sh", "ch")):
        return f"{noun}es{letter}"
    return name if noun.endswith(("s", "men")) else f"{noun}s{letter}"
