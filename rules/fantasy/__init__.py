"""Chainmail's fantasy supplement, for both scales."""
