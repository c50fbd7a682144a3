"""The form of a save, held to a snapshot that has no class's name in it.

After adding an optional field or a new tag, renew it: python -m tests.files.test_save_schema
Any other change needs a new format, and a step in board/files/save_migration.py.
"""

from functools import reduce
from operator import or_
from pathlib import Path

from msgspec import inspect

from board.engine.games import REFEREES
from board.files.saves import _Save
from rules.profiles import Profile

SNAPSHOT = Path(__file__).with_name("save_schema.txt")


def described(kind, path, places, lines):
    """A type in words. A record is named for the place where it is first met, and adds its fields' lines."""

    def inner(part, suffix=""):
        return described(part, path + suffix, places, lines)

    if hasattr(kind, "fields"):
        if kind.cls not in places:
            tag = getattr(kind, "tag", None)
            place = places[kind.cls] = f"{path}({kind.tag_field}={tag})" if tag else path
            listed = isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False)
            for number, field in enumerate(kind.fields):
                name = f"{place}.{number if listed else field.encode_name}"
                words = described(field.type, name, places, lines)
                lines.append(f"{name}{'' if field.required else '?'}: {words}")
        return f"<{places[kind.cls]}>"
    match kind:
        case inspect.CustomType() if kind.cls is Profile:
            troop_types = dict.fromkeys(type(referee.roster[0]) for referee in REFEREES.values())
            return inner(inspect.type_info(reduce(or_, troop_types)))
        case inspect.UnionType():
            return " | ".join(sorted(map(inner, kind.types)))
        case inspect.EnumType():
            return " | ".join(sorted(repr(member.value) for member in kind.cls))
        case inspect.LiteralType():
            return " | ".join(sorted(map(repr, kind.values)))
        case inspect.DictType():
            return f"{{{inner(kind.key_type)}: {inner(kind.value_type)}}}"
        case inspect.TupleType():
            return f"[{', '.join(map(inner, kind.item_types))}]"
        case inspect.CollectionType():
            return f"[{inner(kind.item_type)}, ...]"
    return type(kind).__name__.removesuffix("Type").lower()


def schema():
    lines = []
    described(inspect.type_info(_Save), "save", {}, lines)
    return sorted(lines)


def test_a_save_has_the_form_of_the_snapshot():
    assert schema() == SNAPSHOT.read_text(encoding="utf-8").splitlines(), __doc__


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(schema()) + "\n", encoding="utf-8")
