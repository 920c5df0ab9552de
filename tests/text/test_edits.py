import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignment_app.editor import edits
from corpus_app.text.brackets import BracketError, parse_pair, print_pair
from corpus_app.text.edits import keeps_links_true, recut_pairs, replace_phrases
from corpus_app.text.errors import InputError
from corpus_app.text.limits import check_pair
from corpus_app.text.pairs import Pair
from tests.strategies import pairs, phrases

SEEING = parse_pair("我[1] 看[2] 我[3] 。[4]", "我(1) 看(2) 自己(3) 。(4)")


@given(pairs(min_size=1), st.data())
def test_untouched_phrases_keep_their_links_through_any_replacement(pair, data):
    start = data.draw(st.integers(0, len(pair.source)))
    end = data.draw(st.integers(start, len(pair.source)))
    new = data.draw(st.lists(phrases, max_size=3))
    edited = replace_phrases(pair, 0, start, end, new)
    check_pair(edited)
    shift = len(new) - (end - start)
    assert [link for link in edited.links if not start <= link[0] < start + len(new)] == [
        (s if s < start else s + shift, t) for s, t in pair.links if not start <= s < end
    ]


@given(pairs(min_size=1), st.data())
def test_a_cut_loses_no_phrase_and_counts_the_links_that_it_drops(pair, data):
    cut = data.draw(st.integers(0, len(pair.source))), data.draw(st.integers(0, len(pair.target)))
    parts, dropped = recut_pairs([pair], cut)
    (whole,), _ = recut_pairs(parts, (len(pair.source), len(pair.target)))
    assert whole[:2] == pair[:2]
    assert set(whole.links) <= set(pair.links)
    assert len(whole.links) == len(pair.links) - dropped


@pytest.mark.parametrize(
    "typed", ["我[1] 我[1] 看[2] 我[3] 。[4]", "我[1] 我[2] 看[3] 我[4] 。[5]"]
)
def test_a_phrase_typed_into_the_numbered_line_takes_no_other_phrases_links(typed):
    edited = edits.read_lines(SEEING, (typed, None), numbered_side=0)
    assert print_pair(edited)[1] == "我(2) 看(3) 自己(4) 。(5)"


def test_a_phrase_deleted_from_the_numbered_line_takes_only_its_own_links():
    edited = edits.read_lines(SEEING, ("我[1] 我[3] 。[4]", None), numbered_side=0)
    assert print_pair(edited) == ("我[1] 我[2] 。[3]", "我(1) 看() 自己(2) 。(3)")


def test_of_two_equal_phrases_the_number_tells_which_was_deleted():
    pair = parse_pair("好[1] 好[2] 來[3]", "甲(1) 乙(2) 來(3)")
    assert print_pair(edits.read_lines(pair, ("好[1] 來[3]", None), 0))[1] == "甲(1) 乙() 來(2)"


def test_a_boundary_moved_in_the_line_hands_links_on_by_the_text():
    pair = parse_pair("我欲[1] 去[2] 學校[3]", "我要(1) 去(2) 學校(3)")
    edited = edits.read_lines(pair, ("我[1] 欲去[2] 學校[3]", None), numbered_side=0)
    assert print_pair(edited)[1] == "我要(1,2) 去(2) 學校(3)"


def test_wrong_numbers_on_unchanged_phrases_are_an_error():
    with pytest.raises(BracketError, match="repeats"):
        edits.read_lines(SEEING, ("我[1] 看[1] 我[3] 。[4]", None), numbered_side=0)


def test_a_split_shares_out_two_links_and_never_cuts_a_unit():
    pair = parse_pair("𪜶 tsia̍h[1]", "他們(1) 吃(1)")
    assert print_pair(edits.split(pair, 0, 0, 1)) == ("𪜶[1] tsia̍h[2]", "他們(1) 吃(2)")
    with pytest.raises(InputError):
        edits.split(pair, 0, 0, 2)


def test_a_boundary_moves_a_unit_at_a_time_and_leaves_the_links_alone():
    pair = parse_pair("伊的人[1] 範袂䆀[2] guá[3] beh khì[4]", "他的人品(1) 不錯(2) 我要(3) 去(4)")
    moved = edits.move_end(edits.move_end(pair, 0, 0, forwards=True), 0, 2, forwards=True)
    assert moved == pair._replace(source=["伊的人範", "袂䆀", "guá beh", "khì"])
    assert edits.move_end(moved, 0, 2, forwards=False).source[2:] == ["guá", "beh khì"]


def test_a_merge_keeps_the_links_of_both():
    assert print_pair(edits.merge(SEEING, 1, 1))[1] == "我(1) 看自己(2,3) 。(4)"


def test_only_a_correction_inside_a_phrase_keeps_a_review_true():
    assert keeps_links_true(SEEING, edits.retype(SEEING, 1, 2, "自已"))
    assert not keeps_links_true(SEEING, edits.retype(SEEING, 1, 2, "別人"))
    assert not keeps_links_true(SEEING, SEEING._replace(source=["看", "我", "我", "。"]))
    assert not keeps_links_true(SEEING, edits.merge(SEEING, 1, 1))
    assert not keeps_links_true(SEEING, SEEING._replace(target=["我", "看自", "己", "。"]))
    assert not keeps_links_true(SEEING, SEEING._replace(links=SEEING.links[1:]))


ZOO = parse_pair(
    "𪜶[1] 兩兄弟仔[2] 動物園[3] 攏毋捌[4] 去過[5] ，[6]",
    "他們(1) 兄弟倆(2) 從來(4) 都沒有(4) 去過(5) 動物園(3) ，(6)",
)


def typed_line(phrases, numbers=None):
    numbers = numbers or range(1, len(phrases) + 1)
    return " ".join(f"{phrase}[{n}]" for phrase, n in zip(phrases, numbers, strict=True))


@pytest.mark.parametrize("renumbered", [False, True])
@pytest.mark.parametrize(
    ("phrases", "numbers", "cited"),
    [
        ("𪜶 兩兄弟仔 攏毋捌 去過 動物園 ，", [1, 2, 4, 5, 3, 6], "1 2 3 3 4 5 6"),
        ("𪜶 兩兄弟仔 攏毋捌 去過 動物院 ，", [1, 2, 4, 5, 3, 6], "1 2 3 3 4 5 6"),
        ("𪜶 公園 攏毋捌 去過 ，", [1, 3, 4, 5, 6], "1 - 3 3 4 2 5"),
        ("𪜶 兩兄弟仔 連 動物院 攏毋捌 去過 ，", [1, 2, 3, 3, 4, 5, 6], "1 2 5 5 6 4 7"),
        ("𪜶 兩兄弟仔 動物園 攏毋八去過 ，", [1, 2, 3, 4, 6], "1 2 4 4 4 3 5"),
        ("𪜶 兩 兄第仔 動物園 攏毋捌 去過 ，", [1, 2, 2, 3, 4, 5, 6], "1 2,3 5 5 6 4 7"),
        ("昨昏 𪜶 兩兄弟仔 攏毋捌 去過 ，", [9, 1, 2, 4, 5, 6], "2 3 4 4 5 - 6"),
    ],
)
def test_links_follow_their_phrases_through_several_changes(phrases, numbers, cited, renumbered):
    line = typed_line(phrases.split(), None if renumbered else numbers)
    citing = print_pair(edits.read_lines(ZOO, (line, None), 0))[1]
    assert [word[word.index("(") + 1 : -1] or "-" for word in citing.split()] == cited.split()


@pytest.mark.parametrize("renumbered", [False, True])
@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("letters", [False, True])
def test_links_follow_phrases_that_are_moved_deleted_added_and_corrected(letters, side, renumbered):
    for seed in range(150):
        chance = random.Random(seed)
        fresh = (f"{chr(97 + n // 26)}{chr(97 + n % 26)} " for n in chance.sample(range(676), 99))
        if not letters:
            fresh = map(chr, chance.sample(range(0x4E00, 0x5E00), 99))
        old = [[next(fresh) for _ in range(3)] for _ in range(chance.randint(2, 8))]
        rows = [(n, phrase) for n, phrase in enumerate(old, 1) if n == 1 or chance.random() < 0.8]
        rows = [(n, [*p[:2], next(fresh)] if chance.random() < 0.3 else p) for n, p in rows]
        for _ in range(chance.randint(0, 2)):
            rows.insert(chance.randrange(len(rows)), rows.pop())
        # Without numbers, a new phrase in the place of a deleted one is a correction of it.
        if not renumbered or len(rows) == len(old):
            rows.insert(chance.randint(0, len(rows)), (99, [next(fresh)]))
        was, now = (["".join(p).strip() for p in row] for row in (old, [p for _, p in rows]))
        pair = Pair(was, was, [(n, n) for n in range(len(was))])
        line = typed_line(now, None if renumbered else [n for n, _ in rows])
        edited = edits.read_lines(pair, (None, line) if side else (line, None), side)
        assert (edited.turned() if side else edited) == (
            now,
            was,
            [(position, n - 1) for position, (n, _) in enumerate(rows) if n != 99],
        ), seed


@pytest.mark.parametrize(
    ("typed", "citing"),
    [("好[2] 好[1]", "甲(2) 乙(1)"), ("真[1] 好[2]", "甲(1) 乙(2)"), ("讚[2]", "甲() 乙(1)")],
)
def test_numbers_tell_equal_phrases_apart(typed, citing):
    pair = parse_pair("好[1] 好[2]", "甲(1) 乙(2)")
    assert print_pair(edits.read_lines(pair, (typed, None), 0))[1] == citing


@given(pairs(min_size=1), st.lists(phrases, max_size=6))
def test_any_retyped_line_gives_a_sound_pair(pair, new):
    line = print_pair(Pair(new, []))[0]
    try:
        check_pair(edits.read_lines(pair, (line, None), 0))
    except BracketError as error:
        assert error.line == 0


@pytest.mark.parametrize(
    "typed",
    [
        (None, "我(l) 看(2) 自己(3) 。(4)"),
        (None, "我(ㄅ) 看(2) 自己(3) 。(4)"),
        (None, "我(1)看（ㄉ）自己(3)。(4)"),
        (None, "我(1) 看(2,ˇ) 自己(3) 。(4)"),
        (None, "我(ㄅ 看(2) 自己(3) 。(4)"),
        (None, "我(1) 看(2) 自己(3) 。(ˋ)"),
        ("我[l] 看[2] 我[3] 。[4]", None),
        ("我【1】 看[2] 我[3] 。[4]", None),
    ],
)
def test_a_mistyped_marker_is_not_taken_as_text(typed):
    with pytest.raises(BracketError, match="is not a marker") as caught:
        edits.read_lines(SEEING, typed, 0)
    assert typed[caught.value.line]


def test_a_bracket_is_text_in_a_file_when_escaped_and_once_it_is_in_the_pair():
    pair = parse_pair("見[1] 來[2]", "見(a) 項(1) 來(2)")
    assert pair.target == ["見(a) 項", "來"]
    assert edits.read_lines(pair, (None, "看(a) 項(1) 來(2)"), 0).target[0] == "看(a) 項"
    typed = r"(b)(1) 見(c)(1) 見\(d) 項(2)"
    assert edits.read_lines(pair, (None, typed), 0).target == ["(b)", "見(c)", "見(d) 項"]


@given(pairs(min_size=1), st.integers(0, 1))
def test_lines_typed_as_they_were_printed_change_nothing(pair, side):
    assert edits.read_lines(pair, print_pair(pair, number_source=not side), side) == pair


def is_typo(old, new):
    return keeps_links_true(*(Pair(text.split("|"), ["x"], [(0, 0)]) for text in (old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("love you", "hate cats"),
        ("I|love|you", "I|hate|you"),
        ("I do", "I do not"),
        ("我愛你", "我恨貓"),
        ("伊講|我|愛|你|啦", "伊講|我|恨|貓|啦"),
        ("guá ài lí", "guá hīn niau"),
        ("люблю тебя", "ненавижу котов"),
        ("너를 사랑해", "고양이를 싫어해"),
        ("あなたがすき", "ねこがきらい"),
    ],
)
def test_a_rewording_is_no_typo_in_any_script(old, new):
    assert not is_typo(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("lvoe you", "love you"),
        ("gua beh khi", "Guá beh-khì"),
        ("的|的", "个|个"),
        ("自已|一个人|在來", "自己|一个人|再來"),
        ("лублю", "люблю"),
    ],
)
def test_a_typo_is_one_in_any_script(old, new):
    assert is_typo(old, new)


@pytest.mark.parametrize("alphabet", ["abcdefghijkl", "абвгдежзиклм", "甲乙丙丁戊己庚辛壬癸子丑"])
def test_one_changed_character_is_a_typo_and_two_together_are_not(alphabet):
    chance = random.Random(0)
    for _ in range(100):
        *letters, x, y = chance.sample(alphabet, chance.randint(4, 12))
        old, at = "".join(letters), chance.randrange(len(letters) - 1)
        assert is_typo(old, old[:at] + x + old[at + 1 :])
        assert not is_typo(old, old[:at] + x + y + old[at + 2 :])


def test_a_cut_in_the_editor_leaves_no_hyphen_hanging():
    pair = Pair(["Tsit-kiānn", "tāi-tsì--ah"], ["x"])
    assert edits.split(pair, 0, 0, 1).source[:2] == ["Tsit", "kiānn"]
    assert edits.split(pair, 0, 1, 2).source[1:] == ["tāi-tsì", "--ah"]
    assert edits.move_end(pair, 0, 0, forwards=True).source == ["Tsit-kiānn tāi", "tsì--ah"]
