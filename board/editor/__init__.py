"""The scenario editor without its window: the draft, what it starts from, and keeping it through a crash."""
