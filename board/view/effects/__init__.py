"""What a battle looks like as it happens: missiles, blasts, lasting magic and the fallen.

An effect keeps no state. It is drawn from its cue and its `time`, which is 0 as the shot is loosed, 1 as it
lands and 2 when the smoke has cleared. So it can be paused, skipped or made into a GIF.
"""
