import re

import pytest
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils import translation

from corpus_app.text.brackets import BracketError, parse_pair
from scripts.translations import CATALOGUE, compiled, messages_in_source, read_catalogue


def fields(text):
    return set(re.findall(r"%\(\w+\)s|\{\w+\}", text))


def test_every_message_is_translated_with_the_same_fields():
    catalogue = read_catalogue()
    wrong = []
    for message in list(messages_in_source())[1:]:
        entry = catalogue.get(message.id, message.context)
        english = message.id[-1] if message.pluralizable else message.id
        chinese = entry and (entry.string[0] if message.pluralizable else entry.string)
        if not chinese or fields(chinese) != fields(english):
            wrong.append(english)
    assert wrong == []


def test_the_compiled_catalogue_is_up_to_date():
    assert CATALOGUE.with_suffix(".mo").read_bytes() == compiled(read_catalogue())


def test_an_error_from_the_parser_is_shown_in_chinese():
    with pytest.raises(BracketError) as caught:
        parse_pair("我[1]", "我(1")
    with translation.override("zh-hant"):
        assert caught.value.worded(translation.gettext) == "「我(1」的括號沒有閉合。"


def test_large_numbers_are_grouped_in_chinese_too():
    with translation.override("zh-hant"):
        assert intcomma(365_000) == "365,000"
