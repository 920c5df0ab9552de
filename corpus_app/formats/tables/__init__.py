"""Tables of any file type: their header, the role of each column, and their rows as pairs."""
