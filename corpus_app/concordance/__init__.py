"""Searching a corpus, and correcting what was found."""
