"""The phrase dictionary: counted from phrase links, searched, and written out."""
