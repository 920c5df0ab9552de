from corpus_app.pairs.blindness import goes_to_two

__all__ = ["goes_to_two"]
