"""The joust: entering knights, choosing in secret, the ride and the standings."""
