"""The word dictionary, drawn from the same reviewed links as the phrase dictionary."""
