"""When models are trained, and where they are kept."""
