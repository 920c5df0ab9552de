import zipfile

import pytest
from playwright.sync_api import expect

from corpus_app.imports import tasks
from corpus_app.models import Corpus, Document, ImportJob, Role, SentencePair
from corpus_app.releases import preview
from corpus_app.worker import queues
from corpus_app.worker.runner import Worker
from tests.helpers import aligned, confirm, load


@pytest.fixture(autouse=True)
def owner(log_in, member):
    log_in(member("owner", Role.ADMIN))


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_a_table_of_two_columns_is_asked_only_about_those(page):
    page.goto("/corpora/stories/import/")
    page.get_by_label("Or paste text").fill("伊 來\t他 來\n")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_label("Mandarin", exact=True)).to_be_visible()
    expect(page.get_by_label("Pharaoh links")).to_be_hidden()


def test_unclear_columns_are_picked_beside_a_preview_that_follows(page, axe_violations):
    page.goto("/corpora/stories/import/")
    assert axe_violations() == []
    page.get_by_label("Or paste text").fill("甲\t乙\t丙\n1\t他 來\t伊 來\n")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("not clear which columns")
    expect(page.get_by_label("Pharaoh links")).to_be_visible()
    assert axe_violations() == []
    for label, column in ("Taiwanese", "3"), ("Mandarin", "2"):
        with page.expect_response(lambda reply: reply.ok):
            page.get_by_label(label, exact=True).select_option(column)
        expect(page.get_by_label(label, exact=True).locator("[selected]")).to_have_attribute(
            "value", column
        )
    expect(page.get_by_role("button", name="Import 2 pairs")).to_be_visible()
    page.get_by_label("The first row is a header").check()
    expect(page.get_by_role("button", name="Import 1 pair")).to_be_visible()
    assert axe_violations() == []
    page.get_by_role("button", name="Import 1 pair").click()
    expect(page.get_by_role("status")).to_have_text("Imported 1 pair.")
    pair = SentencePair.objects.get()
    assert (pair.source, pair.other_columns) == (["伊", "來"], {"甲": "1"})


@pytest.mark.parametrize(
    ("files", "offer"),
    [
        ({"a.nan": "伊欲食飯。\n我袂曉。\n", "a.cmn": "他要吃飯。我不會。"}, "as running prose"),
        ({"a.txt": "伊欲食飯。\n他要吃飯。\n\n我袂曉。\n我不會。\n"}, "Read alternate lines"),
    ],
)
def test_refused_text_is_offered_another_reading(page, axe_violations, files, offer):
    page.goto("/corpora/stories/import/")
    page.get_by_label("Files", exact=True).set_input_files([file(*own) for own in files.items()])
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("alert")).to_contain_text("Change how it is read below")
    assert axe_violations() == []
    page.get_by_role("checkbox", name=offer).check()
    expect(page.get_by_role("button", name="Import 2 pairs")).to_be_visible()
    page.get_by_role("button", name="Import 2 pairs").click()
    expect(page.get_by_role("status")).to_have_text("Imported 2 pairs.")


def test_a_big_import_shows_its_progress_until_the_worker_is_done(
    page, monkeypatch, axe_violations
):
    monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    page.goto("/corpora/stories/import/")
    page.get_by_label("Files").set_input_files([file("a.cmn", "他 來\n"), file("a.nan", "伊 來\n")])
    for button, result in ("Preview", "The first pairs"), ("Import 1 pair", "Imported 1 pair."):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        assert axe_violations() == []
        tasks.run_import.call(ImportJob.objects.get().pk)
        expect(page.get_by_text(result)).to_be_visible()


@pytest.mark.parametrize("is_large", [False, True])
def test_what_is_filled_in_while_the_file_is_read_again_stays(page, monkeypatch, is_large):
    page.goto("/corpora/stories/import/")
    page.get_by_label("Or paste text").fill("nan\tcmn\n伊 來\t他 來\n")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("The first pairs")).to_be_visible()
    if is_large:
        monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    held = []
    page.route("**/import/*/", lambda route: held.append(route), times=1)
    page.get_by_label("Its spaces separate").select_option("words")
    page.get_by_label("Title").fill("Diary")
    page.get_by_label("May be published").uncheck()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    if is_large:
        expect(page.get_by_role("progressbar")).to_be_visible()
        monkeypatch.undo()
        tasks.run_import.call(ImportJob.objects.get().pk)
    expect(page.locator("option[value=words][selected]")).to_be_attached()
    page.get_by_role("button", name="Import 1 pair").click()
    expect(page.get_by_role("status")).to_have_text("Imported 1 pair.")
    assert list(Document.objects.values_list("title", "is_publishable")) == [("Diary", False)]


def test_the_export_page_fits_a_phone(page, corpus):
    load(corpus, aligned(("貓仔[1]", "貓(1)")), reviewed=True)
    Corpus.objects.update(slug="stories_from_the_south_of_taiwan")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/corpora/stories_from_the_south_of_taiwan/export/")
    for link in page.locator("a[download]").all():
        box = link.bounding_box()
        assert box["x"] + box["width"] <= 360
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_large_plan_shows_its_counts_first_and_the_rest_once_the_worker_is_done(
    page, corpus, monkeypatch
):
    monkeypatch.setattr(preview, "_SURVEYED_AT_ONCE", 0)
    load(corpus, aligned(("貓仔[1]", "貓(1)")), reviewed=True)
    page.goto("/corpora/stories/new-release/")
    expect(page.get_by_text("Reviewed pairs", exact=True)).to_be_visible()
    expect(page.get_by_role("status")).to_have_text("Counting…")
    assert Worker(queues.FILES).take_a_turn()
    expect(page.get_by_text("Of those, imported as reviewed")).to_be_visible()


def test_a_release_is_chosen_frozen_and_downloaded(page, corpus, axe_violations):
    for name in "貓", "狗":
        load(corpus, aligned((f"{name}仔[1]", f"{name}(1)")), reviewed=True, name=name)
    for path in "export/", f"documents/{corpus.documents.first().pk}/", "releases/":
        page.goto(f"/corpora/stories/{path}")
        assert axe_violations() == []
    page.get_by_role("link", name="New release").click()
    page.get_by_label("狗").uncheck()
    expect(page.get_by_text("In a document that is not chosen")).to_be_visible()
    assert axe_violations() == []
    page.get_by_label("Version").fill("1.0")
    page.get_by_role("button", name="Freeze").click()
    page.get_by_role("button", name="Make it public").click()
    expect(page.get_by_role("button", name="Keep it to members")).to_be_visible()
    page.get_by_text("The data card", exact=True).click()
    assert axe_violations() == []
    page.context.clear_cookies()
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "stories-1.0.zip"
    text = zipfile.ZipFile(download.value.path()).read("corpus.txt").decode()
    assert text == aligned(("貓仔[1]", "貓(1)"))


def test_a_corrected_file_shows_its_changes_and_updates_its_document(page, log_in, corpus, member):
    rows = [
        "阿母 佇厝\t媽媽 在家",
        "落雨 矣\t下雨 了",
        "貓仔 咧睏\t貓 在睡",
        "日頭 真炎\t太陽 很大",
    ]
    first = load(corpus, "\n".join([*rows, "伊 欲來\t他 要來"]), name="a.tsv")[0]
    log_in(teacher := member("teacher", Role.ADMIN))
    confirm(teacher, first, "阿母[1] 佇厝[2]", "媽媽(1) 在家(2)")
    text = "\n".join(["阿爸 佇厝\t爸爸 在家", *rows[1:], "伊 欲來矣\t他 要來了"])

    page.goto("/corpora/stories/import/")
    page.locator("[type=file]").set_input_files(
        {"name": "b.tsv", "mimeType": "text/plain", "buffer": text.encode()}
    )
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Import it as").select_option(label="an update of “a.tsv”")
    expect(page.get_by_text("Changed: 1. Differs, but someone's work is kept: 1.")).to_be_visible()
    page.get_by_label("Let the file overwrite").check()
    expect(page.get_by_text("Changed: 2.")).to_be_visible()
    page.get_by_role("button", name="Update").click()
    expect(page.get_by_role("status")).to_contain_text("“a.tsv” was updated. Changed: 2.")
    assert [pair.source for pair in corpus.pairs.order_by("position")][::4] == [
        ["阿爸", "佇厝"],
        ["伊", "欲來矣"],
    ]
