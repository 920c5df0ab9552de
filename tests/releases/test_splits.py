import pytest

from corpus_app.formats.records import Record
from corpus_app.releases.splits import split

# As release 0.1.0 gave them.
DIGESTS = {
    "伊 咧 食飯 。": "a64dd649390c60bd",
    "Góa beh khì .": "2234ec1ae3ed4d91",
    "ko·-niû": "b46e37e6cb0210b4",
    "ko·2 o·h": "5805c8e50ffe79a3",
    "kou-niu5 hohⁿ": "1e818055b0010ed2",
    "学习 臺灣 𣍐": "57c76cc90515ac1a",
    "chair ＡＢ 3.5": "059b5ed32b2b4a9b",
    "· ！": "bcccf945a6f8217a",
}


@pytest.mark.parametrize(("text", "digest"), DIGESTS.items())
def test_a_sentence_keeps_the_digest_that_decides_its_split(text, digest):
    _, split_of = split([Record(text.split(), [])], {})
    assert list(split_of) == [digest]
