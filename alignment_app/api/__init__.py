"""The REST API for pairs: reading, claiming and saving them, and proposals for any text."""
