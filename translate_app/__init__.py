"""What reviewed data gives: the dictionary, the translator and its evaluation."""
