"""Numbers as the log, the cards and the refusals write them."""


def count(number: float, one: str, many: str | None = None) -> str:
    """`count(2, "die", "dice")` is "2 dice"."""
    return f"{number:g} {one if number == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return count(number, "die", "dice")


def figures(number: int) -> str:
    return count(number, "figure")


def one(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def inches(length: float) -> str:
    """To a tenth. Never rounds a real length to nothing."""
    if 0.005 < length < 0.05:
        return '<0.1"'
    return f'{round(length, 1) + 0:g}"'


def inches_against(length: float, *limits: float) -> str:
    """A length that is shown beside limits. One that passes a limit never reads as equal to it."""
    shown = inches(length)
    if any(length > limit + 1e-6 and shown == inches(limit) for limit in limits):
        return f"just over {shown}"
    return shown


def average(number: float) -> str:
    """To a tenth. Never rounds a possibility to nothing."""
    return "<0.1" if 1e-12 < number < 0.05 else f"{number:.1f}"


def signed(number: int) -> str:
    return f"−{-number}" if number < 0 else f"+{number}"


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def listed(items: list[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
