"""From lines to arrays of units, and from translated units back to text."""
