"""Proposed links: training a corpus's aligner, and how well it does."""
