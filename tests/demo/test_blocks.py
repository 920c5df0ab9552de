import pytest

from corpus_app.models import Audience, Glossary, Role
from tests.demo.test_page import URL, output, post
from translate_app.engine.results import Method
from translate_app.models import Block
from translate_app.translator.store import translator_for
from translate_app.translator.training import retrain


@pytest.fixture
def block(client, corpus, pairs, member):
    glossary = Glossary.objects.create(
        corpus=corpus, title="Jokes", size=2, is_hidden=False, is_publishable=True
    )
    glossary.terms.create(source="安童機仔", target="手機")
    glossary.terms.create(source="喵星人", target="貓")
    retrain(corpus)
    client.force_login(member("reviewer", Role.REVIEWER))

    def send(phrase, translation, source="nan", **fields):
        sent = {"source": source, "phrase": phrase, "translation": translation, **fields}
        return client.post(f"{URL}block/", sent)

    return send


def translated(corpus, text, method=Method.DEFAULT, side=0):
    translator = translator_for(corpus, side, Audience.VISITORS)
    [translation], [line] = (
        f([text], method) for f in (translator.translate, translator.translate_lines)
    )
    assert line == translation.text
    choices = [text for segment in translation.segments for text, _ in segment.choices]
    return line.replace(" ", ""), choices


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("text", ["歹勢 ， 袂赴", "貓仔歹勢"])
def test_a_block_holds_at_once_until_it_is_undone(corpus, block, method, text):
    before = translated(corpus, text, method)
    assert "不好意思" in before[0]
    assert [block("歹勢", "不好 意思").status_code for _ in range(2)] == [204, 204]
    line, choices = translated(corpus, text, method)
    assert "不好意思" not in line and "不好意思" not in choices
    block("歹勢", "不好 意思", undo="on")
    assert translated(corpus, text, method) == before


def test_a_term_ranks_below_the_corpus_and_can_be_blocked(corpus, block):
    assert translated(corpus, "貓", side=1)[0] == "貓仔"
    assert translated(corpus, "手機", side=1)[0] == "安童機仔"
    block("手機", "安童機仔", "cmn")
    assert "安童機仔" not in translated(corpus, "有手機。", side=1)[0]
    assert translated(corpus, "安童機仔")[0] == "手機"


def test_text_with_no_other_translation_is_still_copied(corpus, block):
    block("龘", "龘")
    assert translated(corpus, "龘")[0] == "龘"


@pytest.mark.parametrize(
    ("phrase", "translation"), [("", "貓"), ("貓" * 301, ""), ("貓", "a" * 301)]
)
def test_a_block_needs_a_short_phrase(block, phrase, translation):
    assert block(phrase, translation).status_code == 422
    assert not Block.objects.exists()


def test_only_reviewers_see_the_blocks(client, corpus, block):
    block("貓仔", "貓")
    assert "Unblock" in client.get(URL).text
    corpus.is_public = True
    corpus.save()
    client.logout()
    response = post(client, "貓仔")
    assert "Unblock" not in response.text and output(response) != ["貓"]
    assert block("狗仔", "狗").status_code == 302
    assert Block.objects.count() == 1
