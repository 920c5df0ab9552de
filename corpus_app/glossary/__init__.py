"""Outside word lists, which the spacer, the aligner and the translator learn from."""
