"""TOML files, and checking their tables against a form, with any fault put in plain words."""

import re
import tomllib
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from board.files.names import key_of, nearest
from board.files.text import read_text
from board.limits import NESTING
from board.table.errors import BadInput
from rules import words

Form = TypeVar("Form", bound=Struct)

TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "date": "a date",
    "time": "a time",
    "datetime": "a date",
}
MISPLACED = "belongs at the top, above the first heading in square brackets."
DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{NESTING}}}""")
"""tomllib's time and memory grow with the square of a dotted key's length."""
BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


def read_toml(path: Path, noun: str, input_warnings: list[str] | None = None) -> dict[str, Any]:
    text = read_text(path, input_warnings=input_warnings)
    if not text.strip():
        raise BadInput(f"{path}: the file is empty.")
    if re.search(r"\\(u|U0000)0000", text):
        raise BadInput(f"{path}: text can't hold the character \\u0000.")
    if DEEP_KEY.search(text):
        raise BadInput(f"{path}: keys are nested too deeply: the limit is {NESTING}.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path}: this is not a {noun} in TOML: {error}.{_toml_hint(text, error)}") from None
    except (ValueError, RecursionError):
        raise BadInput(f"{path}: a number is too long, or lists are nested too deeply.") from None


def _toml_hint(text: str, error: Exception) -> str:
    if not (place := re.search(r"at line (\d+)", str(error))):
        return " It may be cut short."
    line = text.split("\n")[int(place[1]) - 1]
    if re.search(r"[=\[,]\s*[“”„‘’]|^\s*[“„]|”\W*$", line):
        return " Use straight quotation marks."
    if line.startswith("```"):
        return " Delete the lines of ```."
    if "\\" in line:
        return " In a path, write / for each \\."
    if re.search(r"[\xa0\u2000-\u200b\u202f\ufeff]", line):
        return " That line holds an unusual space."
    return " Text goes in quotation marks." if re.search(r"=\s*[^\W\d]", line) else ""


def filled(form: type[Form], tables: object) -> Form:
    try:
        return msgspec.convert(tables, form)
    except msgspec.ValidationError as error:
        raise BadInput(plainly(str(error), form)) from None


def plainly(complaint: str, form: type[Struct] | None = None) -> str:
    """One of msgspec's complaints in a player's words. Any other is left as it is."""
    fault, _, place = complaint.removesuffix(".").partition(" - at `")
    steps = re.findall(r"[^\W\d]\w*|\d+", place)
    name = "".join(f" {int(step) + 1}" if step.isdigit() else f".{step}" for step in steps).lstrip(".")
    within = f' in "{name}"' if name else ""
    subject = f'"{name}"' if name else "it"
    if found := re.fullmatch("Object missing required field `(.*)`", fault):
        return f'"{found[1]}" is missing{within}.'
    if found := re.fullmatch("Object contains unknown field `(.*)`", fault, re.DOTALL):
        if form and steps and found[1] in form.__struct_fields__:
            return f'"{found[1]}" {MISPLACED}'
        keys = [field.name for table in _parts(form, steps) if _is_form(table) for field in fields(table)]
        hint = (
            nearest(found[1], {key_of(known): known for known in keys})
            or f"The keys are {words.listed(keys)}."
        )
        return f'unknown key "{found[1][:60]}"{within}.' + (f" {hint}" if keys else "")
    if found := re.fullmatch("Invalid (?:enum )?value '?(.*?)'?", fault, re.DOTALL):
        choices = [f'"{choice}"' for part in _parts(form, steps) for choice in _choices(part)]
        return f'{subject} can\'t be "{found[1][:60]}".' + (
            f" It can be {words.listed(choices, 'or')}." if choices else ""
        )
    if found := re.fullmatch("Expected `(.*)`, got `(.*)`", fault):
        wanted = [TYPES[type_name] for type_name in found[1].split(" | ") if type_name in TYPES]
        given = "a fraction" if found[2] == "float" and "int" in found[1] else TYPES.get(found[2], "nothing")
        return f"{subject} must be {words.listed(wanted, 'or')}, not {given}."
    if found := re.fullmatch(
        r"Expected `(\w+)` (of length )?([<>]=?)? ?(-?[\d.]+?)(?:\.0)?(?:, got.*)?", fault
    ):
        amount = f"{BOUNDS.get(found[3], 'exactly')} {found[4]}"
        if found[2]:
            return f"{subject} must hold {amount} {'characters' if found[1] == 'str' else 'items'}."
        return f"{subject} must be {amount}."
    return f"{subject} can't be read: {fault.lower()}." if place else complaint


def _is_form(part: object) -> bool:
    return isinstance(part, type) and issubclass(part, Struct)


def _choices(part: Any) -> list[str]:
    if isinstance(part, str):
        return [part]
    return list(part) if isinstance(part, type) and issubclass(part, StrEnum) else []


def _parts(annotation: Any, steps: list[str]) -> list[Any]:
    """The types and the literal values that a form allows at a place."""
    if arguments := get_args(annotation):
        return [part for argument in arguments for part in _parts(argument, steps)]
    keys = [step for step in steps if not step.isdigit()]
    if not keys:
        return [annotation]
    inner = (
        [field.type for field in fields(annotation) if field.name == keys[0]] if _is_form(annotation) else []
    )
    return [part for member in inner for part in _parts(member, keys[1:])]
