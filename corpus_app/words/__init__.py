"""The word layer: each sentence's words, with their readings and their Han."""
