"""Releases: immutable zips of a corpus's reviewed pairs, for people to cite."""
