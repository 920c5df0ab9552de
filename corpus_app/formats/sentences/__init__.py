"""What `phrasing.py` and the import ask of text: its sentences, its spaces and its length."""
