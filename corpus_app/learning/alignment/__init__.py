"""Word alignment, over units: what the phrase aligner and the translator both start from."""
