"""A corrected file updates the document that it made."""
