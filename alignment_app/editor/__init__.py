"""What the editor shows and does, beside saving."""
