"""What the trained models share: array tools, storage, optimizers, word alignment. No Django."""
