"""What the input's script and outside text do to translations of everyday sentences.

python -m benchmarks.translation_sources DATA
"""

import argparse
import time
from pathlib import Path

from benchmarks.data import LANGUAGES
from benchmarks.server import Studio, median_and_p95, studio
from benchmarks.translation import report, timed
from corpus_app.text.readings.writing import has_syllables

_INPUTS = "Han", "Mandarin", "Tâi-lô"
_TYPED = 300
_LOAD_SAMPLE = "from corpus_app.corpora.first_corpus import load_sample; load_sample()"
_ITAIGI_COLUMNS = "--source-column", "HanLoTaibunKip", "--target-column", "HoaBun"


def score(product: Studio, name: str, slug: str, rows: list[list[str]], *flags: str) -> None:
    """Each of the `rows` has Taiwanese in Han, Mandarin, and Taiwanese in Tâi-lô."""
    _, seconds = timed(lambda: product.run("train_translator", "--corpus", slug, *flags))
    print(f"{name}: trained in {seconds:.0f} s")
    for column, script in enumerate(_INPUTS):
        side, text = column % 2, "".join(f"{row[column]}\n" for row in rows)
        command = "translate", "--corpus", slug, "--source", LANGUAGES[side]
        outputs = product.run(*command, stdin=text).splitlines()
        report(f"from {script}", outputs, [row[1 - side] for row in rows])
        mixed = [output for output in outputs if has_syllables(output)]
        print(f"    {len(mixed)} lines mix scripts", *mixed[:3], flush=True)


def time_typing(product: Studio, slug: str, rows: list[list[str]]) -> None:
    """The request that the demo page sends, with its choices and the answer's reading."""
    product.add_member("reader", slug)
    with product.serving("--no-worker"):
        assert product.process
        browser, url = product.log_in("reader"), f"{product.url}/corpora/{slug}/translate/"
        for column, script in enumerate(_INPUTS):
            waits, work = [], []
            for row in rows[:_TYPED]:
                started = time.perf_counter()
                fields = {"source": LANGUAGES[column % 2], "text": row[column]}
                browser.post(url, fields, headers={"HX-Request": "true"}).raise_for_status()
                waits.append(time.perf_counter() - started)
                work.append(sum(product.process.cpu_times()[:2]))
            # The first request, which loads the models, is left out.
            each = 1000 * (work[-1] - work[0]) / (len(work) - 1)
            print(f"  typed in {script}: {median_and_p95(waits[1:])}, {each:.1f} ms of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data.resolve()
    lines = (data / "everyday" / "dev-readings.tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines[1:]]
    with studio() as product:
        # A benchmark must never write to someone's real database.
        product.environment.pop("DATABASE_URL", None)
        product.run("migrate")
        product.run("shell", "--command", _LOAD_SAMPLE)
        score(product, "A new install's sample", "sample", rows)
        product.run("import_corpus", data / "everyday" / "train-readings.tsv", "--corpus", "b")
        score(product, "Everyday", "b", rows, "--include-unreviewed")
        for name in "news", "prose":
            product.run("import_corpus", data / name / "train.tsv", "--corpus", "b", "--reference")
        itaigi = data / "as-published" / "itaigi.csv"
        product.run("import_glossary", itaigi, "--corpus", "b", *_ITAIGI_COLUMNS)
        score(product, "With news, prose and iTaigi", "b", rows)
        senses = (data / "as-published" / f"moe-{name}.csv" for name in ("senses", "headwords"))
        product.run("load_resource", "moe-senses", *senses, "--corpus", "b")
        score(product, "With the Ministry's senses too", "b", rows)
        time_typing(product, "b", rows)


if __name__ == "__main__":
    main()
