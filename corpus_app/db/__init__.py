"""Using the database and the data folder safely and quickly."""
