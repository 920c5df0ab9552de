"""A corpus itself: creating it, its settings, and the sample."""
