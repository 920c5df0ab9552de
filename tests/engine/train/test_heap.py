import psutil

from tests.engine.corpus import HAN, LANGUAGES
from translate_app.engine.translator import train_both


def test_training_goes_on_where_the_heap_cannot_be_trimmed(monkeypatch):
    def fail():
        raise FileNotFoundError("[WinError 2] (originated from HeapCompact)")

    monkeypatch.setattr(psutil, "heap_trim", fail, raising=False)
    into_mandarin, _ = train_both(LANGUAGES, HAN)
    assert into_mandarin.translate("伊 真歡喜 。").text == "他 很高興 。"
