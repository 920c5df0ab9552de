"""Translating with what was learned: lattices, the search, and the three methods."""
