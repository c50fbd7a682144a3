"""Measuring a melee or a volley on the table. Nothing here rolls a die."""
