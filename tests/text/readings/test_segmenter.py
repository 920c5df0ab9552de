from corpus_app.text.readings.segmenter import Segmenter
from corpus_app.text.units import units


def words(segmenter, *texts):
    return [
        " ".join("".join(units(text)[start:end]) for start, end in spans)
        for text, spans in zip(texts, segmenter.segment(texts), strict=True)
    ]


def test_listed_words_hyphens_and_punctuation():
    segmenter = Segmenter.from_arrays(Segmenter.train(word_list=["鑫龘"]).to_arrays())
    lines = words(segmenter, "我的老師，在鑫龘。", "", "tâi-gí 3本", "學 校")
    assert lines == ["我 的 老師 在 鑫龘", "", "tâigí 3 本", "學校"]


def test_a_word_is_found_from_its_varied_neighbours():
    texts = [
        f"{before}噗浪{after}" for before, after in zip("我你他上用看", "了嗎呢吧的啊", strict=True)
    ]
    assert words(Segmenter.train(), "玩噗浪") == ["玩 噗 浪"]
    assert words(Segmenter.train(texts), "玩噗浪") == ["玩 噗浪"]
