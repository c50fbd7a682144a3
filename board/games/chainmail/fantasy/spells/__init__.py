"""The sixteen spells. Those of light are in `light`, and those of hiding in `unseen`."""
