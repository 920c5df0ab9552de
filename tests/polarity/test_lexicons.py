import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from corpus_app.backups.write import write_backup
from corpus_app.corpora.deletion import delete_corpus
from corpus_app.documents.deletion import erase_discarded
from corpus_app.formats.raw import File
from corpus_app.models import PolarityLexicon, Role
from corpus_app.polarity.files import read_lexicons, write_lexicons
from corpus_app.polarity.lexicons import polarity_words, replace_lexicons
from corpus_app.text.errors import InputError
from tests.site_map import client_of


def test_the_download_reads_back_as_it_was(corpus):
    file = File("a.xlsx", b"".join(write_lexicons(corpus)))
    assert read_lexicons(corpus, file) == polarity_words(corpus)


@pytest.mark.parametrize(
    "data",
    [
        "word,polarity,language\n歡喜,0.5,nan\n痛苦,-1,\n".encode(),
        "我的詞表\r\n語言;詞語;極性\r\n台語;歡喜;0,5\r\n\r\n;痛苦;負面\r\n".encode("cp950"),
        "Word\tPolarity\tLanguage\n歡喜\t＋０．５\tNAN\n痛苦\t−1\n痛苦\t-1\n".encode("utf-16"),
    ],
)
def test_a_table_is_read_as_people_save_it(corpus, data):
    expected = [[("歡喜", 0.5), ("痛苦", -1)], [("痛苦", -1)]]
    assert read_lexicons(corpus, File("a.csv", data)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("好\t1\n", "needs the columns"),
        ("word\tpolarity\n", "empty"),
        ("word\tpolarity\n好\t1\n壞\tnan\n", "line 3.*no polarity"),
        ("word\tpolarity\n好\t1,000\n", "line 2.*no polarity"),
        ("word\tpolarity\n好\n", "line 2.*no polarity"),
        ("word\tpolarity\n。\t1\n", "line 2.*needs a word"),
        ("word\tpolarity\n高興\t1\n高兴\t-1\n", "line 3.*another polarity"),
        ("word\tpolarity\tlanguage\n好\t1\ten\n", "line 2.*not a language"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(corpus, text, message):
    with pytest.raises(InputError, match=message):
        read_lexicons(corpus, File("a.tsv", text.encode()))


def test_a_lexicon_is_in_backups_and_goes_with_its_corpus(transactional_db, corpus, tmp_path):
    replace_lexicons(corpus, [[("風颱", -1)], []])
    manifest = write_backup(tmp_path / "backup.zip")
    assert manifest["tables"]["corpus_app_polaritylexicon"]["rows"] == 1
    delete_corpus(corpus)
    erase_discarded.call()
    assert not PolarityLexicon.objects.exists()


def test_a_file_replaces_only_its_own_languages(corpus, member):
    client, url = client_of(member("teacher", Role.ADMIN)), "/api/corpora/stories/polarity/"
    starter = polarity_words(corpus)

    def put(row):
        file = SimpleUploadedFile("a.csv", f"word,polarity,language\n{row}\n".encode())
        body = encode_multipart(BOUNDARY, {"file": file})
        return client.put(url, body, MULTIPART_CONTENT).status_code

    assert put("颱風,-1,cmn") == 204
    assert polarity_words(corpus) == [starter[0], [["颱風", -1]]]
    assert (put("風颱,-2,nan"), put("風颱,,nan")) == (204, 400)
    assert polarity_words(corpus) == [[["風颱", -2]], [["颱風", -1]]]
    client.delete(url)
    assert polarity_words(corpus) == starter
