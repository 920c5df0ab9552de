"""Translation models and their decoder. No Django here."""
