"""The starter data, and the script that keeps benchmark sentences out of it."""

from collections import Counter

import pytest

from benchmarks.data import read_aligned
from scripts.check_starter import SAMPLES, repeats

FILES = sorted(SAMPLES.glob("starter/*.txt"))


def test_the_starter_files_hold_linked_pairs_and_no_sentence_twice():
    pairs = [pair for path in FILES for pair in read_aligned(path)]
    assert len(pairs) > 2000
    assert [pair for pair in pairs if not pair.links] == []
    counts = Counter("".join(pair.source) for pair in pairs)
    assert [sentence for sentence, count in counts.items() if count > 1] == []


@pytest.mark.parametrize(
    ("data", "sentence", "is_repeat"),
    [
        ("伊欲轉去矣。\t他要回去了。", "他要回去了！", True),
        (".da. 伊欲[1] 轉去矣[2] 。[3]", "伊欲轉去矣。", True),
        ('"7","伊欲轉去矣。","I beh tńg--khì--ah."', "伊欲轉去矣。", True),
        ("天暗矣，阿公猶佇田裡咧做穡。", "你看，阿公猶佇田裡咧做穡！", True),
        ("天暗矣，阿公猶佇田裡咧做穡。", "天暗矣，緊轉去。", False),
        ("I beh tńg--khì--ah.\n", "Lí hó.", False),
    ],
)
def test_a_whole_sentence_or_long_clause_is_a_repeat(tmp_path, data, sentence, is_repeat):
    (tmp_path / "nested").mkdir()
    (tmp_path / "nested" / "data.txt").write_text(data, "utf-8")
    assert repeats([sentence], tmp_path) == [sentence] * is_repeat
