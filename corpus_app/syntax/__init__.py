"""A corpus's parts of speech and dependency trees: learning, proposing and exporting them."""
