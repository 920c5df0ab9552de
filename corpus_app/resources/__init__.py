"""Public corpora and word lists: which there are, fetching them, and loading them."""
