"""A corpus's documents: their details, and taking them out again."""
