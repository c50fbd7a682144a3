"""The referee for Book of War."""
