"""Pairing the sentences of a text with those of its translation. `pairer.py` is the way in."""
