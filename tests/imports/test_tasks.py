import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from corpus_app.formats.raw import File
from corpus_app.imports import store, tasks
from corpus_app.imports.read import ImportOptions
from corpus_app.models import Document, ImportJob, Role, SentencePair, State
from tests.helpers import aligned, confirm, load

LINES = "<b>x</b>[1] 來[2]", "他(1) 來(2)"
TWO_DOCUMENTS = "document,nan,cmn\n甲,伊 來,他 來\n乙,我 去,我 走\n甲,好 啦,好 吧\n"
GLOSSES = "nan,cmn\n一流 的,指 最上等 最好的 那一類 人事物\n伊 來,他 來\n"


@pytest.fixture
def owner(client, member):
    user = member("owner", Role.ADMIN)
    client.force_login(user)
    return user


@pytest.fixture
def queued(corpus, owner, monkeypatch):
    """A job that waits for the worker."""
    monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    files = [File("two.csv", TWO_DOCUMENTS.encode())]
    return tasks.start_import(corpus, owner, files, ImportOptions(), preview=False)


def send(client, text):
    file = SimpleUploadedFile("lesson.txt", text.encode())
    return client.post("/corpora/stories/import/", {"file": file}, follow=True)


def accept(client, preview, **changes):
    """Presses Import, with the form as the page has it but for `changes`."""
    fields = {field.name: field.value() for field in preview.context["form"]} | changes
    data = {name: value for name, value in fields.items() if value} | {"store": ""}
    return client.post(preview.context["job"].get_absolute_url(), data, follow=True)


def after_each_batch(monkeypatch, action):
    store_pairs = store.store_pairs
    monkeypatch.setattr(store, "store_pairs", lambda *a: (store_pairs(*a), action()))


def status(job):
    return tasks.job_status(ImportJob.objects.get(pk=job.pk))


def has_its_file(job):
    return default_storage.exists(job.files[0][1])


def test_an_upload_is_previewed_then_stored_once_and_can_be_downloaded(client, owner):
    preview = send(client, aligned(LINES))
    assert "&lt;b&gt;x&lt;/b&gt;" in preview.text
    assert not Document.objects.exists()
    for _ in range(2):
        page = accept(client, preview, as_reviewed="on", licence="CC0").text
        assert "Imported 1 pair. Reviewed" in page
    assert Document.objects.get().licence == "CC0"
    assert not has_its_file(preview.context["job"])
    response = client.get("/corpora/stories/export/langgeh/")
    assert response["Content-Disposition"] == 'attachment; filename="stories.txt"'
    assert response.getvalue().decode() == aligned(LINES)
    assert "already has these pairs" in send(client, aligned(LINES)).text


def test_a_bad_upload_lists_every_problem_and_cannot_be_stored(client, owner):
    preview = send(client, aligned(("我[1]", "我(2)"), LINES, ("我[2]", "我(1)")))
    for page in preview.text, accept(client, preview).text:
        assert "line 2: " in page
        assert "line 5: " in page
    assert not SentencePair.objects.exists()


def test_only_a_table_is_asked_whether_its_first_row_is_a_header(client, owner):
    files = [SimpleUploadedFile(f"a.{tag}", "伊 來".encode()) for tag in ("nan", "cmn")]
    parallel = client.post("/corpora/stories/import/", {"file": files}, follow=True)
    assert "The first row is a header" not in parallel.text
    assert "The first row is a header" in send(client, TWO_DOCUMENTS).text


def test_an_empty_form_says_what_to_do(client, owner):
    assert "Choose a file, or paste" in client.post("/corpora/stories/import/").text


def test_the_report_says_when_the_columns_were_taken_in_order(client, owner):
    preview = client.post("/corpora/stories/import/", {"text": "伊 來\t他 來"}, follow=True)
    assert "s order: nan, then cmn" in accept(client, preview).text


def test_a_column_makes_documents_which_are_withdrawn_together(client, corpus, owner):
    job = accept(client, send(client, TWO_DOCUMENTS)).context["job"]
    assert [(d.title, d.pairs.count()) for d in corpus.documents.all()] == [("甲", 2), ("乙", 1)]
    client.post(f"{job.get_absolute_url()}undo/", {"withdraw": "on"})
    assert not SentencePair.objects.of(corpus).exists()


def test_an_import_withdraws_its_untouched_documents_and_names_the_others(client, corpus, owner):
    job = accept(client, send(client, TWO_DOCUMENTS)).context["job"]
    confirm(owner, SentencePair.objects.of(corpus).last(), "我[1] 去[2]", "我(1) 走(2)")
    page = client.post(f"{job.get_absolute_url()}undo/", {"withdraw": "on"}, follow=True).text
    assert "Documents withdrawn: 1." in page
    assert "worked on “乙”" in page
    assert [document.title for document in corpus.documents.shown()] == ["乙"]


def test_cancel_in_a_stale_preview_leaves_the_finished_import(client, corpus, owner):
    job = accept(client, send(client, TWO_DOCUMENTS)).context["job"]
    page = client.post(f"{job.get_absolute_url()}undo/", follow=True).text
    assert "nothing was cancelled" in page
    assert SentencePair.objects.of(corpus).count() == 3


def test_import_pressed_while_the_file_is_read_again_keeps_what_was_chosen(
    client, owner, monkeypatch
):
    preview = send(client, GLOSSES)
    job, preview_of = preview.context["job"], tasks.preview_of
    monkeypatch.setattr(tasks, "SMALL_BYTES", 0)
    tasks.continue_import(job, ImportOptions(spaces="words"), store=False)

    def press_import_meanwhile(upload):
        accept(client, preview, title="Diary", is_publishable="")
        return preview_of(upload)

    monkeypatch.setattr(tasks, "preview_of", press_import_meanwhile)
    for _ in range(2):
        tasks.run_import.call(job.pk)
    assert list(Document.objects.values_list("title", "is_publishable")) == [("Diary", False)]


def test_definitions_can_be_excluded_as_they_come_in(client, corpus, owner):
    page = accept(client, send(client, GLOSSES), exclude_definitions="on").text
    assert "Excluded as definitions: 1." in page
    assert [p.state for p in SentencePair.objects.of(corpus)] == [
        State.DEFINITION,
        State.UNREVIEWED,
    ]


def test_definitions_are_listed_and_excluded_later_unless_changed_meanwhile(client, corpus, owner):
    first, _, changed = load(corpus, GLOSSES + "二流 的,指 比較差 不太好的 那一類 人事物\n")
    url = f"/corpora/stories/documents/{first.document_id}/definitions/"
    assert client.get(url).context["pairs"] == [first, changed]
    confirm(owner, changed, "二流[1]", "二流(1)")
    client.post(url, {"pair": [f"{first.pk}:0", f"{changed.pk}:0", "nonsense"]})
    states = [pair.state for pair in SentencePair.objects.of(corpus)]
    assert states == [State.DEFINITION, State.UNREVIEWED, State.REVIEWED]


def test_a_big_import_has_its_own_queue_and_shows_all_its_documents_at_once(
    corpus, queued, monkeypatch
):
    assert DBTaskResult.objects.get().queue_name == "files"
    monkeypatch.setattr(tasks, "_SECONDS_BETWEEN_REPORTS", -1)
    seen = []
    after_each_batch(
        monkeypatch,
        lambda: seen.append((status(queued)["stored"], SentencePair.objects.of(corpus).count())),
    )
    tasks.run_import.call(queued.pk)
    assert seen == [(0, 0), (2, 0)]
    done = status(queued)
    assert (done["state"], done["stored"], done["total"], len(done["documents"])) == (
        "done",
        3,
        3,
        2,
    )


def test_an_import_cancelled_halfway_leaves_nothing(queued, monkeypatch):
    after_each_batch(
        monkeypatch, lambda: SentencePair.objects.count() == 3 and tasks.cancel_import(queued)
    )
    tasks.run_import.call(queued.pk)
    assert not Document.objects.exists()
    assert not has_its_file(queued)


def test_a_job_that_a_killed_worker_left_says_so_and_a_waiting_one_goes_on_waiting(corpus, queued):
    tasks.fail_interrupted()
    assert status(queued)["state"] == "storing"
    ImportJob.objects.update(started_at=timezone.now())
    corpus.documents.create(title="half", is_hidden=True, import_job=queued)
    tasks.fail_interrupted()
    assert status(queued)["state"] == "failed"
    assert "interrupted" in status(queued)["problems"][0]
    assert not Document.objects.exists()


def test_a_worker_that_starts_beside_a_running_import_leaves_it_alone(corpus, owner, monkeypatch):
    after_each_batch(monkeypatch, tasks.fail_interrupted)
    files = [File("two.csv", TWO_DOCUMENTS.encode())]
    job = tasks.start_import(corpus, owner, files, ImportOptions(), preview=False)
    assert (job.state, SentencePair.objects.of(corpus).count()) == ("done", 3)


def test_without_a_preview_a_bad_file_fails_its_job(corpus, owner):
    files = [File("bad.txt", ".da. 我[1]\n".encode())]
    job = tasks.start_import(corpus, owner, files, ImportOptions(), preview=False)
    assert status(job)["state"] == "failed"
    assert status(job)["problems"][0].startswith("bad.txt: line 1:")


@pytest.mark.parametrize(("role", "code"), [(Role.REVIEWER, 403), (None, 404)])
def test_only_an_admin_may_touch_imports_documents_and_releases(
    client, corpus, queued, member, role, code
):
    document = f"documents/{load(corpus, aligned(LINES))[0].document_id}/"
    job = f"import/{queued.pk}/"
    client.force_login(member("someone", role))
    paths = [
        "import/",
        job,
        f"{job}undo/",
        "new-release/",
        "releases/1/publish/",
        "releases/1/withdraw/",
    ]
    paths += [document + tail for tail in ("", "withdraw/", "delete/", "definitions/")]
    assert {client.post(f"/corpora/stories/{path}").status_code for path in paths} == {code}


def test_a_paste_over_the_limit_names_it(client, owner):
    reply = client.post("/corpora/stories/import/", {"text": "好" * 2**20})
    assert (reply.status_code, "over 2.5 MB" in reply.text) == (400, True)
