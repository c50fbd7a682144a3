"""Chainmail (Gygax and Perren, 3rd edition): the historical mass-battle rules."""
