"""Dice that depend only on the seed and on what the roll is, so that they cannot be gamed."""

import hashlib
import struct
from collections.abc import Sequence


def throw(sides: Sequence[int], seed: int, *occasion: object) -> tuple[int, ...]:
    """One face for each die. A longer throw on the same occasion begins with the same faces.

    The faces come from a hash because numpy does not promise the same stream in every version.
    """
    stream = hashlib.shake_256("/".join(map(str, (seed, *occasion))).encode()).digest(8 * len(sides))
    numbers = struct.unpack(f"<{len(sides)}Q", stream)
    return tuple([number % most + 1 for number, most in zip(numbers, sides, strict=True)])
