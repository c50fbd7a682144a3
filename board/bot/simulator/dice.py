"""The dice of a rollout, and keeping count of how they have favoured each side."""

from board.bot.simulator.compiled import compiled
from board.bot.simulator.records import BotPiece, Table, worth_of

MODULUS, MULTIPLIER = 2**31 - 1, 48271
"""Of Lehmer's generator."""


@compiled
def random(piece: BotPiece) -> float:
    piece.luck = piece.luck * MULTIPLIER % MODULUS
    return piece.luck / MODULUS


@compiled
def note_fortune(table: Table, piece: BotPiece, points: float) -> None:
    """The piece has lost so many points more than was to be expected."""
    table.clock.fortune += points if piece.side else -points


@compiled
def befalls(table: Table, piece: BotPiece, chance: float, cost: float) -> bool:
    """Whether something befalls it that would cost about a share of its worth."""
    happened = random(piece) < chance
    note_fortune(table, piece, (happened - chance) * cost * worth_of(table.rules, piece))
    return happened


@compiled
def roll_kills(piece: BotPiece, mean: float, variance: float) -> float:
    """Kills, from the handful of dice that comes nearest to a mean and a variance."""
    each = 1 / piece.health
    chance = min(0.99, 1 - variance / mean / each)
    if chance < 0.02:
        each, chance = 1.5 * variance / mean, 1 / 3
    dice = min(200, int(mean / each / chance + random(piece)))
    luck, hits, exactly = random(piece), 0, (1 - chance) ** dice
    while luck > exactly and hits < dice:
        luck, exactly = luck - exactly, exactly * (dice - hits) / (hits + 1) * chance / (1 - chance)
        hits += 1
    return hits * each
