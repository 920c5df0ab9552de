"""The lists of positive and negative words that tone is judged by."""
