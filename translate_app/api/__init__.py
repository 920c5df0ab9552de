"""The REST API for the dictionary and the translator."""
