"""Trials in the window."""
