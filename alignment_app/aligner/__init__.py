"""Proposing links between phrases. No Django here."""
