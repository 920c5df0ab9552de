"""Where we differ from the number and date formats that Django gives a language."""
