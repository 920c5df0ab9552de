"""A corrected file updates its document."""

import random
from dataclasses import replace

import pytest

from corpus_app.exports import export
from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.imports.store import store_upload
from corpus_app.models import SentencePair, State
from corpus_app.pairs import actions, boundaries
from tests.helpers import aligned, confirm, load, write_by
from translate_app.dictionary.counting import catch_up
from translate_app.models import Entry

ROWS = [
    "阿母 佇厝\t媽媽 在家",
    "今仔日 落雨\t今天 下雨",
    "伊 欲食飯\t他 要吃飯",
    "貓仔 咧睏\t貓 在睡覺",
    "日頭 真炎\t太陽 很大",
]
NEW = "狗仔 咧吠\t狗 在叫"


def table(rows):
    return "nan\tcmn\treading\n" + "\n".join(rows)


@pytest.fixture
def send(corpus):
    def as_file(data, name="a.tsv", **options):
        data = data if isinstance(data, bytes) else table(data).encode()
        upload = read_upload(corpus, [File(name, data)], ImportOptions(**options))
        assert upload.problems == []
        return " ".join([store_upload(corpus, upload), *upload.notes])

    return as_file


@pytest.fixture
def pairs(corpus, annotator):
    """The first is reviewed."""
    pairs = load(corpus, table(ROWS), name="a.tsv")
    confirm(annotator, pairs[0], "阿母[1] 佇厝[2]", "媽媽(1) 在家(2)")
    return pairs


def standing(corpus):
    usable = SentencePair.objects.of(corpus).usable()
    return [f"{' '.join(pair.source)}\t{' '.join(pair.target)}" for pair in usable]


def fresh(pair):
    return SentencePair.objects.get(pk=pair.pk)


def test_rows_are_added_changed_and_taken_out_in_place(corpus, pairs, send):
    rows = [NEW, ROWS[0], "今仔日 落大雨\t今天 下大雨", ROWS[2], ROWS[4]]
    assert "was updated. New: 1. Changed: 1. Gone: 1." in send(rows)
    assert (standing(corpus), corpus.documents.count()) == (rows, 1)
    assert (fresh(pairs[0]).state, fresh(pairs[0]).version) == (State.REVIEWED, 1)
    assert fresh(pairs[1]).source == ["今仔日", "落大雨"]
    assert "already has these pairs" in send(rows)


def test_new_readings_leave_a_review_standing(pairs, send):
    report = send([f"{ROWS[0]}\ta-bú tī tshù", f"{ROWS[1]}\tkin-á-ji̍t lo̍h-hōo", *ROWS[2:]], "b.tsv")
    assert "Reading or other columns changed: 2." in report
    first, second = map(fresh, pairs[:2])
    assert (first.reading, first.state, first.links) == (
        "a-bú tī tshù",
        "reviewed",
        ((0, 0), (1, 1)),
    )
    assert (second.reading, second.version) == ("kin-á-ji̍t lo̍h-hōo", 0)


@pytest.mark.parametrize("first", [[], ["阿母 無佇厝\t媽媽 不在家"]])
def test_work_is_overwritten_only_on_request(corpus, pairs, send, first):
    assert "someone's work is kept: 1." in send([*first, *ROWS[1:]])
    assert (standing(corpus), fresh(pairs[0]).state) == (ROWS, State.REVIEWED)
    send([*first, *ROWS[1:]], overwrite=True)
    assert fresh(pairs[0]).state == (State.UNREVIEWED if first else State.BAD_TRANSLATION)
    assert [row.replace(" ", "") for row in standing(corpus)] == [
        row.replace(" ", "") for row in [*first, *ROWS[1:]]
    ]
    assert fresh(pairs[0]).revisions.get(version=1).source == ["阿母", "佇厝"]


def test_an_overwritten_typo_keeps_the_person_s_spacing_links_and_review(pairs, send):
    send(["阿母佇處\t媽媽在家", *ROWS[1:]], overwrite=True)
    pair = fresh(pairs[0])
    assert (pair.source, pair.links, pair.state) == (["阿母", "佇處"], ((0, 0), (1, 1)), "reviewed")


def test_a_person_s_correction_outlives_a_file_that_still_has_the_slip(pairs, send, annotator):
    confirm(annotator, pairs[1], "今仔日[1] 落雪[2]", "今天(1) 下雪(2)")
    assert send([*ROWS, NEW], overwrite=True).endswith("New: 1.")
    assert fresh(pairs[1]).source == ["今仔日", "落雪"]


def test_a_cut_pair_moves_whole_and_is_never_overwritten(corpus, pairs, send, annotator):
    boundaries.recut([write_by(annotator, pairs[1])], (1, 1))
    report = send([NEW, *ROWS[2:], "今仔日 落雪\t今天 下雨", ROWS[0]], overwrite=True)
    assert "New: 1. Differs, but someone's work is kept: 1." in report
    assert standing(corpus) == [NEW, *ROWS[2:], "今仔日\t今天", "落雨\t下雨", ROWS[0]]


def test_another_file_that_overlaps_takes_nothing_away(corpus, pairs, send):
    assert "shares most of its rows with “a.tsv”" in send([*ROWS[1:], NEW], "b.tsv")
    assert standing(corpus) == [*ROWS, *ROWS[1:], NEW]
    assert "Imported 2 pairs" in send(ROWS[:2])


def test_the_person_s_choice_wins(corpus, pairs, send):
    assert "Imported 6 pairs" in send([*ROWS, NEW], updates=0)
    assert "Gone: 4." in send(ROWS[:1], "other.tsv", updates=pairs[0].document_id)


@pytest.mark.parametrize("with_proposals", [False, True])
@pytest.mark.parametrize("name", ["tsv", "xlsx", "jsonl", "tmx"])
def test_an_export_that_comes_back_changes_nothing(corpus, pairs, send, name, with_proposals):
    data = b"".join(export(corpus, name, with_proposals=with_proposals))
    assert "already has these pairs" in send(data, "export")
    assert (standing(corpus), fresh(pairs[1]).links) == (ROWS, None)


def test_reviewed_rows_reach_the_dictionary_and_leave_it(corpus, send):
    kept = ("阿母[1]", "媽媽(1)"), ("日頭[1]", "太陽(1)")
    load(corpus, aligned(*kept, ("貓仔[1]", "貓(1)")), reviewed=True, name="a.tsv")
    catch_up(corpus)
    send(aligned(("狗仔[1] 咧吠[2]", "狗(1) 在叫(2)"), *kept).encode(), as_reviewed=True)
    exported = b"".join(export(corpus, "pharaoh")).decode()
    assert exported == "狗仔 咧吠\t狗 在叫\t0-0 1-1\n阿母\t媽媽\t0-0\n日頭\t太陽\t0-0\n"
    catch_up(corpus)
    words = set(Entry.objects.values_list("key", flat=True))
    assert ("狗仔" in words, "貓仔" in words) == (True, False)


@pytest.mark.parametrize("seed", range(5))
def test_after_any_corrections_an_untouched_document_equals_its_file(corpus, send, seed):
    chance = random.Random(seed)

    def row():
        words = ["".join(chance.choices("天地人山水火木金土日月星", k=2)) for _ in range(4)]
        return "{} {}\t{} {}".format(*words)

    rows = [row() for _ in range(12)]
    document = load(corpus, table(rows), name="a.tsv")[0].document
    seen = list(rows)
    for _ in range(6):
        for _ in range(3):
            place = chance.randrange(len(rows))
            old = rows.pop(place)
            corrected = row()[:2] + old[2:]
            rows[place:place] = chance.choice(
                [[], [old, row()], [corrected], [old, chance.choice(seen)]]
            )
            rows.insert(chance.randrange(len(rows)), rows.pop())
        seen += rows
        corpus.pairs.filter(position__lt=document.pairs.order_by("position")[3].position).update(
            was_opened=True
        )
        send(rows, updates=document.pk)
        assert standing(corpus) == rows


def test_the_command_lists_what_would_change(pairs, run, tmp_path):
    (path := tmp_path / "b.tsv").write_text(table([*ROWS[:4], NEW]), "utf-8")
    run("import_corpus", path, "--corpus", "stories", "--update", "a.tsv", "--dry-run")
    assert "New: 狗仔 咧吠 | 狗 在叫\nGone: 日頭 真炎 | 太陽 很大\n" in run.messages
    assert fresh(pairs[4])


def test_a_correction_outlives_any_number_of_later_files(pairs, send, annotator):
    confirm(annotator, pairs[1], "今仔日[1] 落雨[2]", "今日(1) 下雨(2)")
    rows = [ROWS[0], f"{ROWS[1]}\tkin-á-ji̍t lo̍h-hōo", *ROWS[2:]]
    assert send(rows).endswith("Reading or other columns changed: 1.")
    assert "already has these pairs" in send(rows, overwrite=True)

    rows[1] = "今仔日 落大雨\t今天 下雨"
    assert send(rows, overwrite=True).endswith("Changed: 1.")
    assert "already has these pairs" in send(rows, overwrite=True)
    assert fresh(pairs[1]).work[:2] == (["今仔日", "落大雨"], ["今日", "下雨"])


def test_overwriting_a_translation_keeps_a_corrected_reading(corpus, send, annotator):
    rows = [f"{ROWS[0]}\ta-bó tī tshù", *ROWS[1:]]
    pair = load(corpus, table(rows), name="a.tsv")[0]
    write = replace(write_by(annotator, pair), reading="a-bú tī tshù")
    actions.confirm(write, pair.work._replace(links=[(0, 0), (1, 1)]))
    rows[0] = rows[0].replace("在家", "在老家")
    send(rows, overwrite=True)
    assert (fresh(pair).target[1], fresh(pair).reading) == ("在老家", "a-bú tī tshù")
    assert "already has these pairs" in send(rows, overwrite=True)


def test_a_row_that_comes_back_gets_its_review_back(corpus, pairs, send):
    send(ROWS[1:], overwrite=True)
    assert send(ROWS).endswith("Changed: 1.")
    assert (standing(corpus), fresh(pairs[0]).state) == (ROWS, State.REVIEWED)


def test_a_row_that_a_person_excluded_stays_out(pairs, send, annotator):
    actions.set_aside(write_by(annotator, pairs[1]), State.BAD_TRANSLATION, "Wrong.")
    rows = [ROWS[0], f"{ROWS[1]}\tkin-á-ji̍t lo̍h-hōo", *ROWS[2:]]
    send(rows)
    assert "already has these pairs" in send(rows)
    assert fresh(pairs[1]).state == State.BAD_TRANSLATION


def test_a_corrected_definition_is_changed_once(corpus, send):
    rows = [*ROWS, "啞口\t因為生病或是天生的緣故而不能說話的人"]
    load(corpus, table(rows), name="a.tsv", exclude_definitions=True)
    rows[-1] += "們"
    assert send(rows, exclude_definitions=True).endswith("Changed: 1.")
    assert "already has these pairs" in send(rows)
    assert standing(corpus) == ROWS


def test_an_old_export_undoes_no_later_work(corpus, pairs, send, annotator):
    confirm(annotator, fresh(pairs[0]), "阿母[1] 佇厝[2]", "母親(1) 在家(2)")
    old = b"".join(export(corpus, "tsv"))
    confirm(annotator, fresh(pairs[0]), "阿母[1] 佇厝[2]", "母親(1) 在家裡(2)")
    assert "already has these pairs" in send(old, "export", overwrite=True)


def test_the_first_file_is_still_known_after_an_export_came_back(corpus, pairs, send):
    edited = b"".join(export(corpus, "tsv")).replace("在家".encode(), "在老家".encode())
    assert "Changed: 1." in send(edited, "export", overwrite=True)
    send([ROWS[0].replace("在家", "在老家"), *ROWS[1:]], "copy.tsv")
    assert corpus.documents.count() == 1


def test_a_space_put_between_romanized_words_is_a_correction(corpus, send):
    rows = ["Guá bôkhì ha̍k-hāu.\t我沒去學校。", "I beh lâi.\t他要來。", "Lí hó.\t你好。"]
    pair = load(corpus, table(rows), name="a.tsv")[0]
    assert send([rows[0].replace("bôkhì", "bô khì"), *rows[1:]]).endswith("Changed: 1.")
    assert "bô khì" in " ".join(fresh(pair).source)
