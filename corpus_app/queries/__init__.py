"""Research queries: hits in context, frequency lists and collocates."""
