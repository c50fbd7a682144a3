"""Chainmail's joust, which uses no dice and no table."""
