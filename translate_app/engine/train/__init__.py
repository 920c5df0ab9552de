"""Learning a translator from pairs. `trainer.py` runs the stages in order."""
