"""Ways to set an army up in its zone, as one straight line or several, and breeding them by a critic."""

from collections.abc import Callable
from itertools import accumulate, pairwise, product

import numpy as np

from board.bot.model.ground_grid import BARRED
from board.bot.simulator.compiled import Array
from board.bot.simulator.records import RolloutBatch
from board.bot.simulator.simulation import SIDES, Simulation
from board.table.geometry import Pose
from board.table.terrain import Ground
from board.table.zones import home_of, zone_of

SHIFT, SPACING, FRONTAGE, SETBACK, SHOOTERS_SETBACK, FILES, SHOOTERS_FILES, ORDER = range(8)
"""The genes of a line-up, each from 0 to 1. From `ORDER` on there is one for each piece, which sorts them."""
BLOCKS_APART, MEN_APART = (0.8, 4.5), (0.3, 1.6)
"""The least and the most inches between neighbours."""
NARROWEST = 0.25
"""The share of the zone's breadth beyond which an army may form another line."""
LINES = 4
RESHAPING = 2.4
"""The most by which a block's files are multiplied or divided."""
MARGIN = 0.01
"""The inches that are kept from the edges of the zone."""
ELBOW_ROOM = 2.5
"""Those that are kept from its ends, if there is room, so that a wing can wheel."""
WET = np.array([kind in (Ground.RIVER, Ground.STREAM, Ground.FORD) for kind in Ground])
FOOTING = np.transpose([*product(np.linspace(-0.5, 0.5, 7), (-0.5, 0.5))])[..., None, None]
"""Points along a piece's front and back, in widths to the right and depths ahead."""
PARENTS, MUTATION = 3, 0.3
"""So many of the best are bred from, and this share of a child's genes are new."""


def _to_extremes(genes: Array) -> Array:
    """Makes each end as likely as a good part of the middle."""
    return np.asarray((1.5 * genes - 0.25).clip(0, 1))


class LineUps:
    def __init__(self, simulation: Simulation, side: int) -> None:
        terrain = simulation.view.setup.terrain
        self.simulation, self.origin = simulation, Pose(0, 0, (home_of(terrain, SIDES[side]) + 180) % 360)
        left, top, right, bottom = zone_of(terrain, SIDES[side]).bounds
        rights, aheads = zip(self.origin.local((left, top)), self.origin.local((right, bottom)), strict=True)
        self._left, self._breadth = min(rights) + MARGIN, max(rights) - min(rights) - 2 * MARGIN
        self._front, self._depth = max(aheads), max(aheads) - min(aheads) - MARGIN
        self.rows = np.flatnonzero(simulation.pieces["side"] == side)
        view, estimator = simulation.view, simulation.estimator
        allowed = [estimator.files_allowed(estimator.force(view, unit)) for unit in view.army(SIDES[side])]
        self._fewest, self._most = np.transpose(allowed)
        self._own, self._loose = simulation.pieces[self.rows], not simulation.referee.formation.has_ranks
        self._guns = ~self._own["fights"] & (self._own["range"] > 0) & (self._own["overhead"] == 0)
        """They can neither move and fire, nor fire over their friends, so they stand at the very front."""

    def at_random(self, count: int, dice: np.random.Generator) -> Array:
        """Those with a place to go to stand at the front, and in the middle."""
        genes = dice.random((count, ORDER + len(self.rows)))
        if self._own["errand"].any():
            genes[:, [SHIFT, SETBACK, SHOOTERS_SETBACK]] = 0.5, 0.0, 0.0
        return genes

    def _files(self, genes: Array) -> Array:
        own, figures = self._own, np.ceil(self._own["figures"])
        gene = np.where(own["range"] > 0, genes[:, [SHOOTERS_FILES]], genes[:, [FILES]])
        fewest = np.ceil(figures / np.maximum(1, self._depth // own["base_depth"]))
        return np.asarray(
            np.round(own["files"] * RESHAPING ** (2 * gene - 1)).clip(self._fewest, self._most).clip(fewest)
        )

    def _order(self, genes: Array) -> Array:
        """From left to right. Men of a kind keep together."""
        keys = genes[:, ORDER:]
        if self._loose:
            _, firsts, kinds = np.unique(self._own["kind"], return_index=True, return_inverse=True)
            keys = keys[:, firsts[kinds]]
        return np.argsort(keys, kind="stable")

    def _places(self, genes: Array, widths: Array, depths: Array) -> tuple[Array, Array, Array]:
        """How far to the right and ahead each piece's middle is; and whether the army fits the zone.

        The pieces are strung out in their order, and the string is cut into equal lines, one behind another.
        """
        (least, most), order = MEN_APART if self._loose else BLOCKS_APART, self._order(genes)
        gaps, each = least + (most - least) * genes[:, [SPACING]], np.arange(len(genes))[:, None]
        spans = widths[each, order] + gaps
        ends = spans.cumsum(axis=1)
        frontage = self._breadth * (NARROWEST + (1 - NARROWEST) * (1.5 * genes[:, [FRONTAGE]]).clip(0, 1))
        count = np.ceil((ends[:, -1:] - gaps) / frontage).clip(1, LINES)
        lines = ((ends - spans / 2) / ends[:, -1:] * count).astype(int)
        within = lines[..., None] == np.arange(LINES)
        lengths = (within * spans[..., None]).sum(axis=1)
        deepest = (within * depths[each, order][..., None]).max(axis=1)
        deepest += gaps / 2 * (deepest > 0)
        middles = ends - spans / 2 - (lengths.cumsum(axis=1) - lengths / 2)[each, lines]
        behind = (deepest.cumsum(axis=1) - deepest)[each, lines]
        aside = self._breadth - lengths.max(axis=1, keepdims=True) + gaps
        room = self._depth - deepest.sum(axis=1, keepdims=True) + gaps / 2
        staggered = (self._own["range"][order] > 0) & (count == 1)
        behind += room * _to_extremes(np.where(staggered, genes[:, [SHOOTERS_SETBACK]], genes[:, [SETBACK]]))
        middles += (
            self._left
            + self._breadth / 2
            + (aside - 2 * ELBOW_ROOM).clip(0) * (_to_extremes(genes[:, [SHIFT]]) - 0.5)
        )
        back, masked = np.argsort(order), (self._guns[order] & (lines > 0)).any(axis=1)
        behind *= ~self._guns[order]
        return (
            middles[each, back],
            self._front - behind[each, back] - depths / 2,
            (np.minimum(aside, room) >= 0)[:, 0] & ~masked,
        )

    def _is_firm(self, rights: Array, aheads: Array, widths: Array, depths: Array) -> Array:
        """Whether no piece stands in water, or on ground that bars it."""
        ground, (fx, fy) = self.simulation.gaits.ground, self.origin.forward
        right, ahead = rights + FOOTING[0] * widths, aheads + FOOTING[1] * depths
        columns = (fx * ahead - fy * right).astype(int).clip(0, ground.shape[1] - 1)
        rows = (fy * ahead + fx * right).astype(int).clip(0, ground.shape[2] - 1)
        squares = self._own["gait"], columns, rows
        return np.asarray(
            ((ground["price"][squares] < BARRED) & ~WET[ground["kind"][squares]]).all(axis=(0, 2))
        )

    def set_up(self, batch: RolloutBatch, genes: Array) -> Array:
        """Puts the army in its places in each rollout where it has room, and returns which those are."""
        own, files, (fx, fy) = self._own, self._files(genes), self.origin.forward
        widths = files * own["base_width"]
        depths = np.ceil(np.ceil(own["figures"]) / files) * own["base_depth"]
        rights, aheads, fits = self._places(genes, widths, depths)
        fits &= self._is_firm(rights, aheads, widths, depths)
        placed = np.ix_(fits, self.rows)
        fields = {"x": fx * aheads - fy * rights, "y": fy * aheads + fx * rights}
        for name, values in (fields | {"half": widths / 2, "deep": depths / 2, "files": files}).items():
            batch.pieces[name][placed] = values[fits]
        batch.pieces["fx"][placed], batch.pieces["fy"][placed] = fx, fy
        return fits

    def bred(self, generations: tuple[int, ...], judge: Callable[[RolloutBatch], Array]) -> Array:
        """The pieces of each line-up that was tried, the best first. Each generation has so many."""
        dice, tried = np.random.default_rng(0), self.simulation.copies(sum(generations))
        genes, worths = self.at_random(sum(generations), dice), np.full(sum(generations), -np.inf)
        for start, end in pairwise(accumulate(generations, initial=0)):
            new, batch = genes[start:end], RolloutBatch(*(array[start:end] for array in tried))
            if np.isfinite(worths.max()):
                parents = np.resize(genes[np.argsort(-worths)[:PARENTS]], new.shape)
                np.copyto(new, parents, where=dice.random(new.shape) > MUTATION)
            batch.clocks["over"] = unfit = ~self.set_up(batch, new)
            worths[start:end] = np.where(unfit, -np.inf, judge(batch))
        return np.asarray(tried.pieces[np.argsort(-worths, kind="stable")[: np.isfinite(worths).sum()]])
