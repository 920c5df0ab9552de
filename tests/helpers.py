from django.core.management import call_command
from django_tasks_db.models import DBTaskResult

from corpus_app.formats.raw import File
from corpus_app.imports.read import ImportOptions, read_upload
from corpus_app.imports.store import store_upload
from corpus_app.models import SentencePair
from corpus_app.pairs import actions
from corpus_app.text.brackets import parse_pair, print_pair

PASSWORD = "a long test password"


def load(corpus, text, *, reviewed=False, name="file.txt", **options):
    """Imports text as a file, and gives the new pairs."""
    upload = read_upload(
        corpus, [File(name, text.encode())], ImportOptions(as_reviewed=reviewed, **options)
    )
    assert upload.problems == []
    store_upload(corpus, upload)
    documents = [new.document for new in upload.documents]
    return list(SentencePair.objects.of(corpus).filter(document__in=documents))


def aligned(*pairs):
    """A LangGeh file of (numbered line, citing line) pairs."""
    return "".join(f".da. {source}\n.ma. {target}\n" for source, target in pairs) + "<\\br>\n"


def write_by(user, pair, request_id=""):
    return actions.Write(user, pair.pk, pair.version, request_id)


def confirm(user, pair, source_line, target_line):
    return actions.confirm(write_by(user, pair), parse_pair(source_line, target_line))


def stored(pair):
    """A pair's state and bracket lines, as the database has them now."""
    pair = SentencePair.objects.get(pk=pair.pk)
    return pair.state, *print_pair(pair.work)


def work_off_the_jobs():
    """Without their waits. An edit's job plans one for an idle corpus, which plans the training."""
    options = {"batch": True, "startup_delay": False, "verbosity": 0, "skip_checks": True}
    for _ in range(3):
        DBTaskResult.objects.update(run_after="2000-01-01T00:00Z")
        call_command("db_worker", queue_name="*", **options)
