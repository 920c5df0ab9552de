"""Terms from outside the corpus, which any model may learn from."""

from collections.abc import Sequence

# (source term, target term)
Glossary = Sequence[tuple[str, str]]
