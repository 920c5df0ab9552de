"""Mending how a stored document is cut into pairs: what the pairing view shows and does."""
