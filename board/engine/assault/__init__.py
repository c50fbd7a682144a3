"""Storming a castle, in any game: siege equipment, ladders and drawbridges, rams, rocks and oil."""
