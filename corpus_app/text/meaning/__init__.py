"""What a sentence says, as far as word lists can tell: negations, numbers and polarity."""
