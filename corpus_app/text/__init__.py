"""Units, phrases, sentences and bracket notation. No Django here."""
