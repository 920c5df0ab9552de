"""Makes what test_upgrade.py starts from, by running a checkout of the first release.

    git worktree add ../first-release ac5e70c
    python tests/upgrade/make_fixture.py ../first-release

It writes first-release.tar.xz beside itself: a data folder, a backup of it, and what that
release's API answered. All the text is model-written, and the links are model-labelled.
"""

import io
import json
import os
import re
import sys
import tarfile
import tempfile
from itertools import product
from pathlib import Path

ARCHIVE = Path(__file__).resolve().with_name("first-release.tar.xz")
PASSWORD = "a long test password"

PEOPLE = [("阿母", "媽媽"), ("阿公", "爺爺"), ("𪜶", "他們"), ("阮", "我們"), ("伊", "他")]
PLACES = [("學校", "學校"), ("病院", "醫院"), ("菜市仔", "菜市場"), ("車頭", "車站")]
DAYS = [("今仔日", "今天"), ("明仔載", "明天"), ("後日", "後天")]
ERRANDS = "".join(
    f".da. {who[0]}[1] {day[0]}[2] 欲去[3] {place[0]}[4]\n"
    f".ma. {who[1]}(1) {day[1]}(2) {'要去' if n % 7 < 4 else '想去'}(3) {place[1]}(4)\n"
    for n, (who, place, day) in enumerate(product(PEOPLE, PLACES, DAYS))
)
# The last reading has fewer syllables than its sentence.
INTERVIEWS = """台語\t華語\t台羅\tPhone
阮兜 有 貓仔 。\t我家 有 貓 。\tGuán tau ū niau-á.\t0900-000-001
歹勢 ， 袂赴 。\t不好意思 ， 來不及 。\tPháinn-sè, bē-hù.\t0900-000-002
天 烏 矣 ， 緊 轉去 。\t天 黑 了 ， 快 回去 。\tThinn oo--ah, kín tńg--khì.\t0900-000-003
伊 咧 食飯 。\t他 在 吃飯 。\tI teh tsia̍h-pn̄g.\t0900-000-004
你 欲 啉 茶 無 ？\t你 要 喝 茶 嗎 ？\tLí beh lim tê--bô?\t0900-000-005
外口 咧 落雨 。\t外面 在 下雨 。\tGuā-kháu teh lo̍h-hōo.\t0900-000-006
這 是 啥物 ？\t這 是 什麼 ？\tTse sī siánn-mih?\t0900-000-007
我 毋知 。\t我 不知道 。\tGuá m̄ tsai.\t0900-000-008
囡仔 咧 睏 。\t小孩 在 睡覺 。\tGín-á teh khùn.\t0900-000-009
菜 真 貴 。\t菜 很 貴 。\tTshài kuì.\t0900-000-010
"""
ROMANIZED = """.da. Guá[1] beh[2] khì[3]
.ma. 我(1) 要(2) 去(3)
.da. Lí[1] tán[2] guá[3]
.ma. 你(1) 等(2) 我(3)
"""
CANTONESE = """.da. si1[1] hou2[2]
.ma. poem(1) good(2)
.da. si4[1] gaan3[2]
.ma. time(1,2)
.da. dang3[1]
.ma. chair(1)
"""
GLOSSARY = "台語\t華語\t台羅\n跤踏車\t腳踏車\tkha-ta̍h-tshia\n雪文\t肥皂\tsap-bûn\n"


def main(checkout):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["LANGGEH_DATA_DIR"] = str(folder / "data")
        os.environ["DJANGO_SETTINGS_MODULE"] = "langgeh.settings"
        os.environ.pop("DATABASE_URL", None)
        sys.path.insert(0, checkout)
        import django

        django.setup()
        facts = use_the_product(folder)
        (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False), "utf-8")
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            for name in "data/langgeh.sqlite3", "data/files", "backup.zip", "facts.json":
                archive.add(folder / name, name, filter=without_owner)


def without_owner(member):
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


def use_the_product(folder):
    """The imports here are the first release's modules."""
    from corpus_app.importing import ImportOptions
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from alignment_app import practice
    from corpus_app import changes, import_jobs, recutting, removing, retraining
    from corpus_app.formats.raw import File
    from corpus_app.models import Corpus, Role, State
    from corpus_app.people.tokens import create_token
    from corpus_app.releases import freezing, planning, publishing
    from tests.helpers import load, work_off_the_jobs, write_by
    from translate_app.dictionary.counting import count_entries
    from translate_app.evaluation import judging, runs

    call_command("migrate", verbosity=0)
    stories = Corpus.objects.create(slug="stories", name="Stories, *old* & new", is_public=True)
    romanized = Corpus.objects.create(slug="romanized", name="Romanized")
    cantonese = Corpus.objects.create(
        slug="cantonese", name="Cantonese", source_language="yue", target_language="en"
    )
    roles = {"teacher": Role.ADMIN, "amy": Role.ANNOTATOR, "阿明": Role.ANNOTATOR}
    teacher, amy, ming = users = [User.objects.create_user(n, password=PASSWORD) for n in roles]
    for corpus, user in product(Corpus.objects.all(), users):
        corpus.memberships.create(user=user, role=roles[user.username])

    files = {"errands.txt": ERRANDS, "interviews.tsv": INTERVIEWS}
    load(stories, ERRANDS, reviewed=True, name="errands.txt", licence="MIT")
    pairs = load(stories, INTERVIEWS, name="interviews.tsv")
    load(stories, "明仔載會好天。\n", name="untranslated.txt", only_side=0)
    (folder / "terms.tsv").write_text(GLOSSARY, "utf-8")
    call_command("import_glossary", folder / "terms.tsv", "--corpus", "stories")

    def by(user, number):
        pairs[number].refresh_from_db()
        return write_by(user, pairs[number])

    def in_order(number, leaving_out=0):
        work = pairs[number].work
        return work._replace(links=tuple((n, n) for n in range(leaving_out, len(work.source))))

    def settings(**values):
        Corpus.objects.filter(pk=stories.pk).update(**values)

    changes.save(by(amy, 0), in_order(0, leaving_out=1))
    for number in 0, 2, 9:
        changes.confirm(by(amy, number), in_order(number))
    recutting.recut([by(amy, 2)], (4, 4))
    changes.set_aside(by(ming, 1), State.FLAGGED, "Is 袂赴 one phrase?")
    settings(requires_approval=True)
    for number in 3, 4:
        changes.confirm(by(amy, number), in_order(number))
    changes.send_back(by(teacher, 4), "Look at 無 again.")
    settings(requires_approval=False, second_opinion_percent=100)
    for number in 5, 6, 7:
        changes.confirm(by(amy, number), in_order(number))
    changes.confirm(by(ming, 6), in_order(6, leaving_out=1))
    changes.confirm(by(ming, 7), in_order(7))

    stories.refresh_from_db()
    work_off_the_jobs()
    # After the training, since their models would triple the archive's size.
    load(romanized, ROMANIZED, reviewed=True)
    load(cantonese, CANTONESE, reviewed=True)
    count_entries.call(romanized.pk)
    count_entries.call(cantonese.pk)
    publishing.set_public(freezing.make_release(stories, "1.0", wait=True), True)
    exercise = practice.make_set(stories, "Week 1", 3).exercises.first()
    practice.attempt(exercise, amy, exercise.work)
    evaluation = runs.evaluate_now(stories)
    for is_alternate in True, False:
        digest = judging.unjudged(evaluation).first().digest
        judging.record_verdict(evaluation, teacher, digest, is_alternate=is_alternate)
    upload = File("previewed.txt", "花 真 媠\t花 很 漂亮\n".encode())
    previewed = import_jobs.start_import(stories, teacher, [upload], ImportOptions(), preview=True)

    # A job of each kind is left waiting. Small imports and releases would not wait.
    import_jobs.SMALL_BYTES = freezing.SMALL_PAIRS = 0
    upload = File("queued.txt", "海 真 闊\t海 很 寬\n".encode())
    import_jobs.start_import(stories, teacher, [upload], ImportOptions(), preview=False)
    freezing.make_release(romanized, "queued")
    planning.survey.enqueue(stories.pk, [pairs[0].document_id])
    count_entries.enqueue(cantonese.pk)
    runs.evaluate_soon(stories)
    retraining.retrain_soon(stories.pk)
    # Not in the corpus whose old models are wanted, since a deletion can take models with it.
    removing.delete_for_good(load(cantonese, "bei3 mat6\tsecret\n")[0].document)

    tokens = {user.username: create_token(user, "script") for user in users}
    client = Client(SERVER_NAME="localhost")

    def answer(name, path):
        reply = client.get(f"/api/{path}", headers={"Authorization": f"Token {tokens[name]}"})
        assert reply.status_code == 200, path
        return [name, path, reply.json()]

    lists = "pairs/", "documents/", "members/", "glossary/", "dictionary/", "releases/"
    searches = "concordance/?query=欲去", "concordance/?query=niau", "concordance/?query=回去"
    revised = stories.pairs.filter(version__gt=0).values_list("pk", flat=True)
    answers = [
        *(answer("teacher", f"corpora/stories/{path}") for path in lists + searches),
        *(answer("teacher", f"corpora/{slug}/pairs/") for slug in ("romanized", "cantonese")),
        *(
            answer(name, f"pairs/{pk}/{part}")
            for name, pk, part in product(tokens, revised, ["", "history/"])
        ),
    ]
    page = client.get("/corpora/stories/releases/1.0/").text
    call_command("backup", output=folder / "backup.zip", stderr=io.StringIO())
    connection.close()
    return {
        "tokens": tokens,
        "answers": answers,
        "citations": re.findall(r'<pre lang="en">(.*?)</pre>', page, re.DOTALL)[:2],
        "files": files,
        "previewed_import": previewed.pk,
    }


if __name__ == "__main__":
    main(sys.argv[1])
