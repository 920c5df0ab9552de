"""Automatic LangGeh spacing: a boundary tagger learned from spaced text."""
