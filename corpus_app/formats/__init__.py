"""One module a file format, over one plain record type. No Django here."""
