"""The pygame window and still pictures."""
