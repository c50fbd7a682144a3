"""The referee for Chainmail mass battles."""
