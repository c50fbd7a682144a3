"""The book's numbers and its tables of ground. The last columns of each file say how sure a number is."""

from typing import Literal

from msgspec import Struct

from rules.tables import read_numbers, read_rows, read_table


class ChainmailNumbers(Struct, frozen=True):
    yards_per_inch: int
    men_per_figure: int
    table_width: float
    table_depth: float
    zone_depth: float
    cards_drawn: int
    piece_length: float
    piece_breadth: float
    river_breadth: float
    open_frontage: float
    charge_bend: float
    control: float
    poorly_trained_price: float
    well_trained_price: float
    square_speed: float
    mud_speed: float
    mud_turns: int
    uphill_fatigue: int
    heat_fatigue: int
    swiss_stamina: int
    tired: int
    arc: float
    horse_left_arc: float
    shooting_ranks: int
    wood_edge: float
    flight_slip: float
    flight_edge_angle: float
    wall_reach: float
    indirect_gap: float
    indirect_range_cut: int
    half_cover: int
    more_cover: int
    rest: int
    crew: int
    pike_dice: float
    impetus_dice: float
    shock_dice: float
    swiss_files: int
    swiss_ranks: int
    pole_arm_ranks: int
    hedgehog_figures: int
    join_within: float
    join_move: float
    lap_moves: float
    refuse_step: float
    mixed_line_gap: float
    small_melee: int
    charged_in_flank: int
    charged_in_rear: int
    charge_flight: float
    command_range: float
    command_move: float
    commander_lost: int
    religious_morale: int
    flemish_morale: int
    flemish_support: float
    obedience_score: int
    pay_turns: int
    retreat_prisoners: int
    rout_prisoners: int
    prisoners_per_guard: int
    baggage_path: float
    baggage_penalty: float


class GroundRule(Struct, frozen=True):
    """One kind of ground."""

    kind: str
    cost_per_inch: float
    charge_allowed: bool
    soft_cover: bool
    overhead_cover: bool
    stops_ball: bool
    sight: Literal["clear", "dense", "solid"]
    cards: int
    crossing: float = 0.0
    """Inches that it takes to get across."""
    barred_to: Literal["", "formed", "engines", "all"] = ""


def die_rows(name: str, key: str) -> dict[str, tuple[str, ...]]:
    """A table with a column for each face of a die."""
    return {row[key]: tuple(row[f"die_{face}"] for face in range(1, 7)) for row in read_rows(PACKAGE, name)}


PACKAGE = "rules.chainmail"
NUMBERS = read_numbers(PACKAGE, "numbers.csv", ChainmailNumbers)
GOING = {row.kind: row for row in read_table(PACKAGE, "terrain.csv", GroundRule)}
MANEUVERS = {row["action"]: float(row["cost_in_moves"]) for row in read_rows(PACKAGE, "maneuver.csv")}
"""In moves."""
