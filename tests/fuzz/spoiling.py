"""Ways to spoil a sound file, each drawn from a seeded generator."""

import json
import re

NUMBERS = [0, 1, -1, 2, 3, 7, 99, 1000, 0.5, -0.001, 1e-300, 1e300, 2**31, 2**63, 10**30]
WORDS = [
    *map(str, NUMBERS),
    *["nan", "inf", "-inf", "1e999", "٣", "²", "½", "1,5", "1.000", "9" * 5000, "0x10", "1_0", "1/0"],
    *["", " ", "null", "true", "[]", "{}", '""', "..", "/", "~", "\\", "x" * 300, "é" * 70, "İ", "ß", "😀"],
    *["\\u0000", "\\ud800", "&#0;", "&amp;", "\u202e", "\u200b", "\ufeff", "\x1b[31m", "{0}", "%s", "=1+1"],
]
MARKS = [*"\"',;:#=[]{}<>()|\t\n\r\0 x×+-.&", "\n\n", '"""', "\u2028", "\xa0"]
ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman", "shift-jis"]
WORD = re.compile(r"[\w.-]+")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def spoil(random, text, other):
    """A few changes to a text, some of them borrowed from another of its kind."""
    changes = 1 + int(random.expovariate(1))
    if text.startswith("{") and random.random() < 0.9:
        return _spoil_tree(random, text, other, changes).encode()
    for _ in range(changes):
        text = random.choice(CHANGES)(random, text, other)
    data = text.encode(random.choice(ENCODINGS) if random.random() < 0.05 else "utf-8", "replace")
    if random.random() < 0.04:
        at = random.randint(0, len(data))
        data = data[:at] + random.choice([b"", random.randbytes(3) + data[at + 1 :]])
    return data


def _swapped(random, text, pattern, new):
    found = random.choice([*pattern.finditer(text)] or [None])
    return text[: found.start()] + new + text[found.end() :] if found else text + new


def _odd_word(random, text, other):
    return _swapped(random, text, random.choice([WORD, NUMBER]), random.choice(WORDS))


def _other_word(random, text, other):
    return _swapped(random, text, WORD, random.choice(WORD.findall(other + " " + text)))


def _other_number(random, text, other):
    return _swapped(
        random, text, NUMBER, f"{round(random.lognormvariate(1.5, 2), random.choice([0, 0, 2])):g}"
    )


def _mark(random, text, other):
    at = random.randint(0, len(text))
    return (
        text[:at]
        + random.choice(MARKS) * random.choice([0, 1, 1, 1, 400])
        + text[at + random.randint(0, 2) :]
    )


def _lines(random, text, other):
    lines = text.split("\n")
    at, line = random.randrange(len(lines)), random.choice(random.choice([text, other]).split("\n"))
    lines[at : at + random.randint(0, 1)] = [line] * random.choice([0, 1, 1, 1, 30])
    return "\n".join(lines)


def _line_end(random, text, other):
    lines, line = text.split("\n"), random.choice(other.split("\n"))
    lines[random.randrange(len(lines))] += line[max(0, line.find(",")) :]
    return "\n".join(lines)


CHANGES = [
    _odd_word,
    _odd_word,
    _other_word,
    _other_word,
    _other_number,
    _other_number,
    _mark,
    _lines,
    _line_end,
]


def _places(tree):
    """Each value's holder and key, by its field's name, so that a rare field is spoilt as often as any."""
    places, holders = {}, [("", tree)]
    for name, holder in holders:
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            field = key if isinstance(holder, dict) else f"{name}[]"
            places.setdefault(field, []).append((holder, key))
            if isinstance(value, dict | list):
                holders.append((field, value))
    return places


def _spoil_tree(random, text, other, changes):
    """JSON that stays well formed, and mostly of the right types, gets past the decoder."""
    tree = json.loads(text)
    places, borrowed = _places(tree), _places(json.loads(other if other.startswith("{") else text))
    for field in random.sample(sorted(places), changes):
        holder, key = random.choice([random.choice(places[field]), places[field][-1]])
        if isinstance(holder, dict) and key not in holder:
            continue
        lender, at = random.choice(borrowed.get(field, places[field]))
        value, luck = holder[key], random.random()
        if luck < 0.1 and isinstance(holder, dict):
            del holder[key]
        elif luck < 0.35 and field in borrowed:
            holder[key] = json.loads(json.dumps(lender[at]))
        elif luck < 0.4:
            holder[key] = random.choice([None, [], {}, "", 0])
        else:
            holder[key] = _like(random, value)
    return json.dumps(tree)


def _like(random, value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return random.choice([*NUMBERS, value + 1, value - 1, -value, value * 10])
    if isinstance(value, list):
        at = random.randint(0, len(value))
        return random.choice([value[:at], value[at:], value[:at] + value[at + 1 :], value * 2, value[::-1]])
    if isinstance(value, dict):
        return {key: member for key, member in value.items() if random.random() < 0.8}
    return random.choice([*WORDS, "red-1", "blue-9", "red", "blue", f"{value} 2", f"{value}".upper()])
