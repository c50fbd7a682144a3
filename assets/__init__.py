"""Bundled icons, fonts, armies and scenarios."""
