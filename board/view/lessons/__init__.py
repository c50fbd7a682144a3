"""Lessons in the window: choosing one, watching or playing it, and its exhibits."""
