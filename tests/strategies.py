"""Text that is awkward on purpose: astral characters, marks, brackets, digits and backslashes."""

from hypothesis import strategies as st

from corpus_app.text.pairs import Pair
from corpus_app.text.phrases import tidy

_BITS = [
    *'我來𪜶𠢕ｅab12 ()[]（）［］\\,，。~<>="-·',
    "o͘",
    "a̍",
    "ⁿ",
    "(1)",
    "[2]",
    "<\\br>",
    "1) ",
    ".da.",
]

texts = st.lists(st.sampled_from(_BITS), max_size=8).map("".join).map(tidy)
phrases = texts.filter(bool)


@st.composite
def pairs(draw, min_size=0):
    source = draw(st.lists(phrases, min_size=min_size, max_size=6))
    target = draw(st.lists(phrases, min_size=min_size if source else 1, max_size=6))
    possible = [(s, t) for s in range(len(source)) for t in range(len(target))]
    links = draw(st.sets(st.sampled_from(possible))) if possible else ()
    return Pair(source, target, sorted(links))
