"""Words and their readings: Tâi-lô and POJ spelling, matching to text, and proposing."""
