"""A query language over words, readings and tags, and the index that answers it."""
