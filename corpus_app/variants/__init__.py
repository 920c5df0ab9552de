"""A corpus's table of variant spellings, which every search follows."""
