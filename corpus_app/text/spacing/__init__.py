"""Automatic LangGeh spacing: a boundary model learned from spaced text."""
