"""The demo page, where members and visitors translate."""
