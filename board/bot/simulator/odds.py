"""What one piece's blows and shots would kill of another."""

import math
from typing import NamedTuple

from board.bot.model.estimator import BANDS
from board.bot.simulator.boxes import (
    FRONT,
    LEFT,
    REAR,
    RIGHT,
    Box,
    angle,
    clamp,
    clearance,
    faced,
    length,
    local,
    looking_at,
    nearest_point,
    point_at,
)
from board.bot.simulator.compiled import Records, compiled
from board.bot.simulator.ground import footing, in_sight, in_the_way
from board.bot.simulator.records import (
    KNOTS,
    MORE,
    OPENING,
    RATIOS,
    REPLY,
    SHOT,
    STOOD,
    WAYS,
    BotPiece,
    MatchupOdds,
    Rules,
    Table,
)

STRIPES, STRIPE = 3, 1.8
"""A front is aimed in up to so many parts, with one more for each twice so many inches of its width."""
GLIMPSED = 0.7
"""What is left of a volley if only an end of the enemy can be seen."""
PAST_A_MAN, GRAZE = 0.4, 0.35
"""The inches to each side at which a man's shot is tried: past other men, and past terrain."""


class Aiming(NamedTuple):
    share: float
    """Of a whole volley; 0 if there is no shot."""
    band: int
    clear: bool
    """Nothing leaves it in doubt."""


@compiled
def kills(matchup: MatchupOdds, row: int, figures: float) -> float:
    low, middle, high = KNOTS
    if figures <= low:
        return float(matchup.kills[row, 0] * figures)
    if figures <= middle:
        return float(
            matchup.kills[row, 0]
            + (matchup.kills[row, 1] - matchup.kills[row, 0]) * (figures - low) / (middle - low)
        )
    return float(
        matchup.kills[row, 1]
        + (matchup.kills[row, 2] - matchup.kills[row, 1]) * (figures - middle) / (high - middle)
    )


@compiled
def way_of(rules: Rules, side: int, charge: bool) -> int:
    """A man's right counts as his front."""
    flank = side == LEFT or (side == RIGHT and not rules.loose)
    return (2 if side == REAR else 1 if flank else 0) + (WAYS // 2 if charge else 0)


@compiled
def blows(
    matchups: Records[MatchupOdds], piece: BotPiece, enemy: BotPiece, row: int, figures: float, rough: bool
) -> float:
    """The kills of so many figures, as the ground and fatigue leave them."""
    matchup = matchups[piece.kind, enemy.kind]
    share = (matchup.rough if rough else 1.0) * (matchup.tired if piece.tired else 1.0)
    return kills(matchup, row, figures) * share * (matchup.exposed if enemy.tired else 1.0)


@compiled
def along(piece: BotPiece, inches: float) -> float:
    """The figures that fight on so many inches."""
    return float(max(1, min(math.ceil(piece.figures - 1e-6), math.ceil(inches / piece.base_width - 0.01))))


@compiled
def first_round(
    matchups: Records[MatchupOdds],
    rules: Rules,
    piece: BotPiece,
    enemy: BotPiece,
    way: int,
    inches: float,
    rough: bool,
) -> tuple[float, float]:
    """The figures that an attack kills, and that the reply does."""
    way = way_of(rules, REAR, way >= WAYS // 2) if enemy.routed else way
    dealt = blows(matchups, piece, enemy, OPENING + way, along(piece, inches), rough)
    return dealt, 0.0 if enemy.routed else blows(
        matchups, enemy, piece, REPLY + way, along(enemy, inches), rough
    )


@compiled
def likely_contact(box: Box, enemy: Box, side: int) -> float:
    return 2 * min(box.half, faced(enemy, side).half + 0.2)


@compiled
def harm(piece: BotPiece, killed: float) -> float:
    """The share of a piece that is lost by some kills, with the chance that they break it."""
    share = min(1.0, killed / piece.figures)
    ratio = clamp((piece.figures - max(1.0, killed)) / max(1.0, killed), 0.0, RATIOS - 1.0)
    breaks = min(1.0, killed) * (1 - piece.nerve[int(ratio)])
    if piece.loss_share:
        bearable = piece.figures - piece.mustered * (1 - piece.loss_share * (1 + piece.tested))
        breaks = min(1.0, killed / max(1.0, bearable)) ** 2 * (1.0 if piece.tested else 1 - piece.passes)
    return share + (1 - share) * breaks * (not piece.routed)


@compiled
def morale_weight(piece: BotPiece) -> float:
    """What it brings to post-melee morale."""
    return piece.figures * (piece.rating + 1)


@compiled
def _pikes_in_reach(piece: BotPiece, box: Box, enemy: Box) -> float:
    """The share of its files that have the enemy within reach straight ahead."""
    count = 0
    for file in range(BANDS):
        x, y = point_at(box, box.half * ((2 * file + 1) / BANDS - 1), box.deep + piece.reach)
        right, ahead = local(enemy, x, y)
        count += abs(right) <= enemy.half + 0.25 and abs(ahead) <= enemy.deep + 0.05
    return count / BANDS


@compiled
def _stripe_aim(table: Table, number: int, box: Box, other: int, enemy: Box) -> tuple[float, float, bool]:
    """For a few files: the share of their volley that is left, its range, and whether the way is all open."""
    piece, rules, ground = table.pieces[number], table.rules, table.ground
    x, y = point_at(box, 0.0, box.deep)
    near_x, near_y = nearest_point(enemy, x, y)
    right, ahead = local(box, near_x, near_y)
    arc, ahead = piece.right_arc if right > 0 else piece.left_arc, ahead - box.deep
    wing = max(0.0, box.half - piece.base_width / 2)
    nearest, furthest = length(max(0.0, abs(right) - wing), ahead), length(abs(right) + wing, ahead)
    furthest += 0.0 if rules.drill else min(2 * box.deep - piece.base_depth, 1.5)
    aside = abs(right) - min(box.half, enemy.half) / 2
    in_arc = (angle(max(0.0, aside - wing / 2), ahead) <= arc) + (angle(aside + wing / 2, ahead) <= arc)
    share = in_arc / 2 * clamp((piece.range - nearest) / (furthest - nearest + 0.01), 0.0, 1.0)
    if share == 0 or nearest < piece.least_range:
        return 0.0, 0.0, False
    seen, open_all = in_sight(ground, rules, x, y, near_x, near_y)
    if not seen:
        for sign in -0.8, 0.8:
            x1, y1 = point_at(enemy, sign * enemy.half, 0.0)
            seen = seen or (length(x1 - x, y1 - y) < piece.range and in_sight(ground, rules, x, y, x1, y1)[0])
        share *= GLIMPSED
    if seen and in_the_way(table.pieces, number, other, x, y, enemy.x, enemy.y, 0.0):
        share *= piece.overhead * (nearest <= piece.overhead_range)
    return share * seen, (nearest + furthest) / 2, open_all


@compiled
def _block_aim(table: Table, number: int, box: Box, other: int, enemy: Box) -> tuple[float, float, bool]:
    """The same for a whole front, as the mean of its stripes."""
    stripes = min(STRIPES, 1 + int(box.half / STRIPE))
    share, inches, clear, half = 0.0, 0.0, True, box.half / stripes
    for stripe in range(stripes):
        x, y = point_at(box, (2 * stripe + 1) * half - box.half, 0.0)
        files = Box(x, y, box.fx, box.fy, half, box.deep)
        part, far, open_all = _stripe_aim(table, number, files, other, enemy)
        share, inches, clear = share + part, inches + part * far, clear and open_all
    return share / stripes, inches / share if share else 0.0, clear


@compiled
def _is_screened(table: Table, number: int, box: Box, other: int, enemy: Box) -> bool:
    """Whether men stand on the lines to the middle of a man and to both of his sides."""
    facing = looking_at(enemy, box.x, box.y)
    for aside in 0.0, PAST_A_MAN, -PAST_A_MAN:
        x, y = point_at(facing, aside, 0.0)
        if not in_the_way(table.pieces, number, other, box.x, box.y, x, y, 0.0):
            return False
    return True


@compiled
def _sight_beside(table: Table, box: Box, enemy: Box, aside: float) -> tuple[bool, bool]:
    """As `in_sight`, a little to one side of the line between two men's bases."""
    line, far = looking_at(box, enemy.x, enemy.y), length(enemy.x - box.x, enemy.y - box.y)
    (x0, y0), (x1, y1) = point_at(line, aside, 0.5), point_at(line, aside, far - 0.5)
    return in_sight(table.ground, table.rules, x0, y0, x1, y1)


@compiled
def _figure_aim(table: Table, number: int, box: Box, other: int, enemy: Box) -> tuple[float, float, bool]:
    """As `_block_aim`, for a man. A line that grazes terrain is in doubt, since the grid is coarse."""
    piece, inches = table.pieces[number], clearance(box, enemy)
    right, ahead = local(box, enemy.x, enemy.y)
    if inches > piece.range or angle(right, ahead) > (piece.right_arc if right > 0 else piece.left_arc):
        return 0.0, 0.0, False
    share, (seen, open_all) = 1.0, _sight_beside(table, box, enemy, GRAZE)
    if not open_all:
        also_seen, open_all = _sight_beside(table, box, enemy, -GRAZE)
        share = (seen + also_seen) / 2
    if share and _is_screened(table, number, box, other, enemy):
        share *= piece.overhead * (inches <= piece.overhead_range)
    return share, inches, open_all


@compiled
def aim(table: Table, number: int, box: Box, other: int, enemy: Box) -> Aiming:
    """A shot, or a thrust of pikes, from where a piece would stand."""
    piece, rules, ground = table.pieces[number], table.rules, table.ground
    if abs(box.x - enemy.x) + abs(box.y - enemy.y) > 1.42 * (
        piece.range + piece.reach + box.half + box.deep + enemy.half + enemy.deep
    ):
        return Aiming(0.0, 0, False)
    if piece.reach:
        return Aiming(_pikes_in_reach(piece, box, enemy), 0, False)
    if footing(ground, rules, box).blind:
        return Aiming(0.0, 0, False)
    if rules.loose:
        share, inches, clear = _figure_aim(table, number, box, other, enemy)
    else:
        share, inches, clear = _block_aim(table, number, box, other, enemy)
    if share == 0:
        return Aiming(0.0, 0, False)
    band = min(BANDS - 1, int(BANDS * inches / piece.range))
    if footing(ground, rules, enemy).shelter:
        share *= table.matchups[piece.kind, table.pieces[other].kind].cover
    return Aiming(share, band, clear and share > 1 - 1e-6)


@compiled
def volley(
    matchups: Records[MatchupOdds], piece: BotPiece, files: int, enemy: BotPiece, aimed: Aiming, effort: int
) -> float:
    """The figures that it kills."""
    if aimed.share == 0:
        return 0.0
    matchup, figures = matchups[piece.kind, enemy.kind], math.ceil(piece.figures - 1e-6)
    if piece.reach:
        return kills(matchup, OPENING + FRONT, aimed.share * min(files, figures))
    firers = float(min(figures, files * piece.shooting_ranks))
    return aimed.share * kills(matchup, SHOT + min(effort, MORE) * BANDS + aimed.band, firers)


@compiled
def firepower(matchups: Records[MatchupOdds], piece: BotPiece, enemy: BotPiece) -> float:
    """The points that a standing volley destroys, at middling range."""
    if piece.range == 0 or piece.routed:
        return 0.0
    return (
        volley(matchups, piece, piece.files, enemy, Aiming(1.0, BANDS // 2 - 1, False), STOOD) * enemy.price
    )
