"""What a network is told. Worths are against the piece's own, and most numbers lie between -1 and 1."""

from typing import Annotated

import numpy as np
from msgspec import Struct

Number = Annotated[float, np.float32]
UNLEARNED = "errand", "strides", "out_of_line", "out_of_reserve", "parting_shot"
"""The features that only scripts give a weight to."""


class Features(Struct):
    """Of one move. `scripts.csv` can give a weight to any of them."""

    stays: Number
    spent: Number
    leaves_melee: Number
    widens: Number
    goes_round: Number
    tires: Number

    # The melee that it starts, or stays in.
    attacks: Number
    charges: Number
    on_flank: Number
    on_rear: Number
    contact: Number
    """The share of its figures that fight."""
    harm_dealt: Number
    points_dealt: Number
    harm_taken: Number
    harm_before_blows: Number
    """From pikes, or from shots on the way in."""
    later_gain: Number
    """In a round in which every figure of both fights."""
    scares: Number
    pursues: Number
    morale_lead: Number
    helps: Number
    """The worth of friends who fight the same enemy."""
    followed: Number
    """The worth of friends who could still attack him."""
    forestalls: Number
    """What he would otherwise do."""
    drawn_in: Number
    """The worth of other enemies who are touched, or near enough to join at once."""
    drawn_in_harm: Number
    target_worth: Number
    target_routed: Number
    target_shoots: Number
    target_cornered: Number

    # Its shooting.
    shoots: Number
    stands_to_shoot: Number
    shot_harm: Number
    shot_points: Number
    shot_shared: Number
    """The harm that friends mean to do to the same mark."""
    next_shot_points: Number
    range_to_enemy: Number

    # What the enemy could do to it there.
    chargers: Number
    chargers_worth: Number
    charge_harm: Number
    worst_charge_harm: Number
    likely_charge_harm: Number
    """Allowing for the other victims that each has."""
    nearest_charge_harm: Number
    """From those to whom it would be the nearest."""
    chargers_gain: Number
    chargers_loss: Number
    """What it would gain from those who would lose by attacking."""
    chargers_covered: Number
    charged_in_flank: Number
    charged_in_rear: Number
    chargers_lead: Number
    later_charge_harm: Number
    """From those who are a little too far off."""
    enemy_turns: Number
    """The fewest moves in which any could reach it."""
    beyond_charge: Number
    """The same, finely, about the end of his move."""
    standing_fire: Number
    moving_fire: Number
    likely_fire: Number
    nearest_fire: Number
    passing_fire: Number
    enemy_range: Number
    beyond_fire: Number
    beyond_moving_fire: Number
    """These two tell finely how far it is out of range, of one who stands and of one who comes on."""
    draws: Number
    """The worth of those to whom it would be the nearest."""
    enemies_near: Number
    """The worth of all, by how soon they could reach it."""

    # What it could do from there.
    reaches: Number
    next_gain: Number
    outreaches: Number
    """The gain on an enemy that it could reach, and who could not reach it."""
    next_help: Number
    distant_gain: Number
    flanks: Number
    own_turns: Number
    beyond_own_charge: Number
    facing: Number
    gap: Number
    progress: Number
    """The moves by which it is nearer its goal."""
    errand: Number
    """The same for a place that it must go to, with a bonus for being there."""

    # The place itself.
    sheltered: Number
    height: Number
    slow_ground: Number
    room_behind: Number
    room_to_home: Number
    ahead_of_line: Number
    friend_gap: Number
    friends_near: Number
    strays: Number
    blocks_way: Number
    blocked: Number
    blocks_fire: Number
    screens: Number

    # Fear, which troops test for once with each kind of creature.
    terror: Number
    frightens: Number
    """The worth of the enemies who may run from it."""

    # For the army's plans alone.
    strides: Number
    """The moves that it goes, unless to attack."""
    out_of_line: Number
    """The moves by which it is ahead of where the line will be."""
    out_of_reserve: Number
    """The same for a place behind the line, if it is much faster than the rest and nobody is fighting."""
    parting_shot: Number
    """It shoots from within an enemy's reach, and the rest of a split move can take it out of all."""


class Outlook(Struct):
    """Of the battle, and of the piece whose moves are weighed."""

    turn: Number
    late: Number
    lull: Number
    enemy_still: Number
    enemy_moves_next: Number
    own_left: Number
    enemy_left: Number
    lead: Number
    outnumbers: Number
    own_fire: Number
    enemy_fire: Number
    outranges: Number
    engaged: Number
    moved: Number
    own_routed: Number
    enemy_routed: Number

    share: Number
    """Of its army's worth."""
    speed: Number
    faster: Number
    """Than its quarry."""
    can_charge: Number
    width: Number
    depth: Number
    spare: Number
    """The share of its figures that are behind the front rank."""
    brittle: Number
    """What the loss of a tenth does to it."""
    steady: Number
    figures: Number
    health: Number
    deadly: Number
    """The share of its quarry that its first blow destroys."""
    range: Number
    pikes: Number
    splits: Number
    has_shot: Number
    in_melee: Number
    tired: Number
    marched: Number
    melee_edge: Number
    fire_edge: Number
    """These two are against its quarry."""
    quarry_turns: Number


class Circumstances(Struct):
    """What a critic is told of a piece besides."""

    acting: Number
    """It is its side's move."""
    move_made: Number
    rushes: Number
    stands: Number
    enemy_rushes: Number
    enemy_stands: Number
    """These four tell that a side is not led by a captain."""
