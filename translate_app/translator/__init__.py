"""A corpus's translators: their training data, their training and who may use which."""
