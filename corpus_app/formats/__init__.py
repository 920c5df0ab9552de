"""Readers and writers of files, over one plain record type. No Django here.

`files.py` picks the reader for an upload, and `phrasing.py` cuts what it read into sentence pairs.
"""
