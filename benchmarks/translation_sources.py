"""What outside text does to translations of everyday sentences.

python -m benchmarks.translation_sources DATA
"""

import argparse
from pathlib import Path

from benchmarks.data import LANGUAGES, read_rows
from benchmarks.server import studio
from benchmarks.translation import report, timed
from corpus_app.text.readings.writing import has_syllables

SAMPLE = Path(__file__).parent.parent / "samples" / "sample.txt"
_ITAIGI_COLUMNS = "--source-column", "HanLoTaibunKip", "--target-column", "HoaBun"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data.resolve()
    rows = read_rows(data / "everyday" / "dev.tsv")
    with studio() as product:
        # A benchmark must never write to someone's real database.
        product.environment.pop("DATABASE_URL", None)

        def score(name: str, slug: str) -> None:
            training = "train_translator", "--corpus", slug, "--include-unreviewed"
            print(f"{name}: trained in {timed(lambda: product.run(*training))[1]:.0f} s")
            for side, language in enumerate(LANGUAGES):
                text = "".join(f"{row[side]}\n" for row in rows)
                command = "translate", "--corpus", slug, "--source", language
                outputs = product.run(*command, stdin=text).splitlines()
                report(f"from {language}", outputs, [row[1 - side] for row in rows])
                print(f"  {sum(map(has_syllables, outputs))} lines mix scripts", flush=True)

        product.run("import_corpus", SAMPLE, "--corpus", "a", "--reviewed")
        score("The sample", "a")
        product.run("import_corpus", data / "everyday" / "train-readings.tsv", "--corpus", "b")
        score("Everyday", "b")
        for name in "news", "prose":
            product.run("import_corpus", data / name / "train.tsv", "--corpus", "b", "--reference")
        itaigi = data / "as-published" / "itaigi.csv"
        product.run("import_glossary", itaigi, "--corpus", "b", *_ITAIGI_COLUMNS)
        score("With news, prose and iTaigi", "b")


if __name__ == "__main__":
    main()
