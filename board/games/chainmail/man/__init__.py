"""The referee for Chainmail at 1:1. Each man is a unit of one figure."""
