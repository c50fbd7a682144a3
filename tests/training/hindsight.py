"""What each table of some bouts turned out to be worth, by the method of temporal differences."""

import numpy as np

from board.bot.simulator.critic import Appraisal, hidden, output
from tests.training.gradients import Examples

HURRY = 0.012
"""What each turn takes off a battle's worth."""
FADING = 0.7
"""What a piece's deeds count for with each turn that they come later."""
TRUST = 0.65
"""What the critic's surprises count for with each turn that they come later."""
OPENINGS = 1
"""Each set-up is gone over so many times more, since much hangs on telling them apart."""
MOST_DEEDS = 4.0
"""A piece is not credited with more than so many times its worth."""


def _faded(surprises, fading):
    """By glimpse: the sum of those from then on."""
    found = surprises.astype(np.float32)
    for glimpse in reversed(range(len(found) - 1)):
        found[glimpse] += fading * found[glimpse + 1]
    return found


class Review:
    """A critic's opinions of a record. Each array is by glimpse and game first."""

    def __init__(self, critic, record):
        appraisals, going, fortunes, credits = zip(*record.glimpses, strict=True)
        rows, shares, sides = zip(*appraisals, strict=True)
        appraisal, going = Appraisal(np.array(rows), np.array(shares), sides[0]), np.array(going)[..., None]
        summings = hidden(critic.pieces, appraisal.rows)
        worths = np.stack([critic.weigh(appraisal, summings, side) for side in (0, 1)], axis=-1)
        worths = np.where(going, worths, record.worths.astype(np.float32))
        deeds = output(critic.pieces, summings) * appraisal.shares * going
        self.appraisal, self.going, self.worths, self.deeds = appraisal, going[..., 0], worths, deeds
        self.turns = 1 / (2 * len(record.bout.learners))
        """From one glimpse to the next."""
        self.surprises = (np.diff(worths, axis=0) - HURRY * self.turns) * going[:-1]
        self.own_surprises = np.diff(credits, axis=0) + FADING**self.turns * deeds[1:] - deeds[:-1]
        luck = np.diff(fortunes, axis=0)[..., None] * [1, -1]
        self.causes = np.stack([luck, luck * np.maximum(0, 1 - worths[:-1] ** 2)], axis=-1)

    def examples(self, glimpses=-1):
        """From so many, the first."""
        rows, shares, going = (array[:glimpses] for array in (*self.appraisal[:2], self.going))
        counts = np.stack(
            [(shares[..., self.appraisal.sides == side] > 0).sum(axis=-1) for side in (0, 1)], axis=-1
        )
        tables = going & counts.all(axis=-1)
        pieces = tables[..., None] & (shares > 0)
        deeds = self.deeds[:-1] + _faded(self.own_surprises, (TRUST * FADING) ** self.turns)
        worths = self.worths[:-1] + _faded(self.surprises, TRUST**self.turns)
        deeds = (deeds[: len(rows)][pieces] / shares[pieces]).clip(-MOST_DEEDS, MOST_DEEDS)
        return Examples(rows[pieces], shares[pieces], deeds, counts[tables], worths[: len(rows)][tables])


def hindsight(critic, records):
    """The part of each surprise that the dice's known luck explains is taken out."""
    reviews = [Review(critic, record) for record in records]
    causes = np.vstack([review.causes.reshape(-1, 2) for review in reviews])
    slopes = np.linalg.lstsq(causes, np.concatenate([review.surprises.ravel() for review in reviews]))[0]
    for review in reviews:
        review.surprises -= review.causes @ slopes
    openings = Examples.joined(review.examples(1) for review in reviews)
    return Examples.joined([*(review.examples() for review in reviews), *[openings] * OPENINGS])
