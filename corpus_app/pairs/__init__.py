"""Sentence pairs: their states, what people do to them, and their history."""
