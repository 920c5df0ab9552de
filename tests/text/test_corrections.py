import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus_app.text.brackets import parse_pair, print_pair
from corpus_app.text.corrections import Correction, Kind, Obstacle
from corpus_app.text.languages import MANDARIN, TAIWANESE
from corpus_app.text.pairs import Pair
from corpus_app.text.search import search_key

PAIR = parse_pair("伊[1] 是大學[2] 生理人[3] 。[4]", "他(1) 是大學(2) 商人(3) 。(4)")


def corrected(phrases, *correction, **details):
    query, kind, *text = correction
    return (
        Correction(query, 0, kind, *text, **details)
        .made_in(Pair(phrases, ["x"]), (TAIWANESE, MANDARIN))
        .source
    )


@pytest.mark.parametrize(
    ("phrases", "correction", "result"),
    [
        (["好好", "好"], ("好", Kind.REPLACE, "真好"), ["真好真好", "真好"]),
        (["大學", "生活"], ("學生", Kind.REPLACE, "斈甡"), ["大斈", "甡活"]),
        (["大學", "生活"], ("學生", Kind.REPLACE, "人"), ["大人活"]),
        (["來", "啦"], ("啦", Kind.REPLACE, ""), ["來"]),
        (["guá-ê guân"], ("guá", Kind.REPLACE, "góa"), ["góa-ê guân"]),
        (["我佮你佮伊"], ("佮", Kind.ISOLATE), ["我", "佮", "你", "佮", "伊"]),
        (["大學", "生活"], ("學生", Kind.ISOLATE), ["大", "學生", "活"]),
        (["guá beh khì"], ("beh", Kind.ISOLATE), ["guá", "beh", "khì"]),
        (["佇2012年"], ("01", Kind.ISOLATE), ["佇", "2012", "年"]),
        (["伊欲去學校"], ("欲去", Kind.SPLIT, "欲 去"), ["伊欲", "去學校"]),
        (["大學", "生", "活"], ("學生", Kind.MERGE), ["大學生", "活"]),
        (["我", "的", "，", "的"], ("的", Kind.MERGE_BEFORE), ["我的", "，", "的"]),
        (["in", "tau", "in"], ("in", Kind.MERGE_AFTER), ["in tau", "in"]),
    ],
)
def test_each_kind_changes_every_hit(phrases, correction, result):
    assert corrected(phrases, *correction) == result


def test_other_spellings_change_only_when_asked():
    phrases = ["guá", "guā"]
    assert corrected(phrases, "guá", Kind.REPLACE, "我") == ["我", "guā"]
    assert corrected(phrases, "guá", Kind.REPLACE, "我", any_spelling=True) == ["我", "我"]


def test_untouched_phrases_keep_their_links():
    assert print_pair(Correction("是", 1, Kind.ISOLATE).made_in(PAIR, (TAIWANESE, MANDARIN))) == (
        "伊[1] 是大學[2] 生理人[3] 。[4]",
        "他(1) 是(2) 大學(2) 商人(3) 。(4)",
    )


def test_linking_replaces_the_links_of_the_hit_alone():
    relinked = Correction("伊", 0, Kind.LINK, "商人").made_in(PAIR, (TAIWANESE, MANDARIN))
    assert relinked.links == [(0, 2), (1, 1), (2, 2), (3, 3)]


def test_linking_leaves_a_pair_alone_where_the_counterpart_is_missing_or_unclear():
    pair = Pair(["伊"], ["他", "他"], [(0, 1)])
    assert Correction("伊", 0, Kind.LINK, "他").made_in(pair, (TAIWANESE, MANDARIN)) == pair
    assert Correction("伊", 0, Kind.LINK, "她").made_in(pair, (TAIWANESE, MANDARIN)) == pair


@given(
    st.lists(st.sampled_from(["好", "好好", "𪜶好", "a-b", "a b好", "11", "，", "-"]), max_size=5),
    st.sampled_from(["好", "好 好", "a", "b 好", "1", "1 1", "a b"]),
    st.sampled_from(sorted(set(Kind) - {Kind.REPLACE, Kind.LINK})),
)
def test_respacing_loses_no_text_and_no_link(phrases, query, kind):
    pair = Pair(phrases, phrases, [(n, n) for n in range(len(phrases))])
    after = Correction(query, 0, kind, query, any_spelling=True).made_in(
        pair, (TAIWANESE, MANDARIN)
    )
    assert search_key(after.source, TAIWANESE) == search_key(phrases, TAIWANESE)
    assert {source for source, _ in after.links} == set(range(len(after.source)))
    assert {target for _, target in after.links} == set(range(len(phrases)))


@pytest.mark.parametrize(
    ("phrases", "correction", "result"),
    [
        ("Tsit-kiānn-tāi-tsì", ("kiānn tāi", Kind.SPLIT, "kiānn tāi"), "Tsit-kiānn|tāi-tsì"),
        ("Tsit-kiānn|tāi-tsì", ("kiānn tāi", Kind.REPLACE, "kiann-tai"), "Tsit-kiann|tai-tsì"),
        ("Tsit-kiānn-tāi--ah", ("tāi", Kind.ISOLATE), "Tsit-kiānn|tāi|--ah"),
        ("pâng-tsit-ê", ("-tsit-", Kind.REPLACE, "-tsi̍t-"), "pâng-tsi̍t-ê"),
        ("pâng-kan-tsit-kan-ê", ("kan", Kind.REPLACE, ""), "pâng-tsit-ê"),
        ("kan-á|pâng-kan|a kan-á|lâi-kan--ah", ("kan", Kind.REPLACE, ""), "á|pâng|a á|lâi--ah"),
        ("lâi-ah|lâi--ah|lâi ah", ("ah", Kind.REPLACE, "--ah"), "lâi--ah|lâi--ah|lâi--ah"),
        ("lâi--ê|guá ê", ("--ê", Kind.REPLACE, "--è"), "lâi--è|guá ê"),
        ("lâi--ê|tsit-ê", ("--ê", Kind.REPLACE, "ê"), "lâi ê|tsit-ê"),
        ("我ê", ("我", Kind.REPLACE, "guá"), "guá ê"),
        ("2012年", ("01", Kind.REPLACE, "02"), "2022年"),
    ],
)
def test_hyphens_and_spaces_stay_right(phrases, correction, result):
    assert corrected(phrases.split("|"), *correction) == result.split("|")


def test_no_correction_doubles_a_hyphen_or_leaves_one_hanging():
    chance = random.Random(0)
    for _ in range(600):
        words = chance.choices(["pâng", "tsit", "ê", "kiānn"], k=6)
        sentence = "".join(word + chance.choice("-- |") for word in words)[:-1]
        at = chance.randrange(5)
        query = " ".join(words[at : at + chance.randint(1, 2)])
        kind = chance.choice([Kind.REPLACE, Kind.ISOLATE, Kind.SPLIT])
        text = chance.choice(["", "a", "a-b", "-a-", "a b"]) if kind == Kind.REPLACE else query
        for phrase in corrected(sentence.split("|"), query, kind, text):
            assert not re.search("^-|-$|--|- | -", phrase), (sentence, query, kind, text)


def test_a_hit_that_is_already_part_of_its_replacement_is_left_alone():
    once = corrected(["伊佮伊仔", "伊", "仔細"], "伊", Kind.REPLACE, "伊仔")
    assert once == corrected(once, "伊", Kind.REPLACE, "伊仔") == ["伊仔佮伊仔", "伊仔", "仔細"]


@pytest.mark.parametrize(
    ("phrases", "correction", "obstacle"),
    [
        (["我"], ("guá", Kind.REPLACE, "góa"), Obstacle.READING),
        (["guā"], ("guá", Kind.REPLACE, "góa"), Obstacle.SPELLING),
        (["góa"], ("guá", Kind.REPLACE, "góa"), None),
        (["伊"], ("伊", Kind.LINK, "她"), Obstacle.COUNTERPART),
        (["伊"], ("伊", Kind.LINK, "他"), None),
        (["，", "的"], ("的", Kind.MERGE_BEFORE), Obstacle.NEIGHBOUR),
        (["學生"], ("學生", Kind.MERGE), None),
        (["2012"], ("01", Kind.ISOLATE), Obstacle.INSIDE_UNIT),
        (["欲", "去"], ("欲去", Kind.SPLIT, "欲 去"), None),
    ],
)
def test_a_skipped_hit_is_told_from_one_that_needs_no_change(phrases, correction, obstacle):
    pair, profiles = Pair(phrases, ["他"], [(0, 0)]), (TAIWANESE, MANDARIN)
    correction = Correction(correction[0], 0, *correction[1:])
    assert correction.made_in(pair, profiles) == pair
    assert correction.obstacle_in(pair, profiles) == obstacle
