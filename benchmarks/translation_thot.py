"""Thot, the peer of `benchmarks.translation`, which runs this in Thot's own environment.

python -m benchmarks.translation_thot FOLDER MODEL

It trains on FOLDER/train.tsv unless MODEL holds a trained model, translates FOLDER/dev.tsv over
units with the settings that Thot ships, and prints the outputs and CPU times as JSON.
"""

import json
import shutil
import sys
import time
from importlib import import_module, resources
from pathlib import Path

from benchmarks.data import read_rows
from corpus_app.text.units import units

# Imported by name, since the project's own environment, where types are checked, has no Thot.
corpora = import_module("machine.corpora")
thot = import_module("machine.translation.thot")


def train(rows: list[tuple[str, str]], model: Path) -> float:
    template = Path(str(resources.files("machine"))) / "jobs" / "thot" / "thot-new-model"
    shutil.copytree(template, model, dirs_exist_ok=True)
    for side, name in enumerate(("source.txt", "target.txt")):
        (model / name).write_text("".join(" ".join(units(r[side])) + "\n" for r in rows), "utf-8")
    corpus = corpora.TextFileTextCorpus(model / "source.txt").align_rows(
        corpora.TextFileTextCorpus(model / "target.txt")
    )
    start = time.process_time()
    with thot.ThotSmtModelTrainer("hmm", corpus, model / "smt.cfg") as trainer:
        trainer.train()
        trainer.save()
    return time.process_time() - start


def main(folder: Path, model: Path) -> None:
    timing = model / "training-seconds.txt"
    if not timing.exists():
        timing.write_text(str(train(read_rows(folder / "train.tsv"), model)))
    lines = [" ".join(units(source)) for source, _ in read_rows(folder / "dev.tsv")]
    with thot.ThotSmtModel("hmm", model / "smt.cfg") as engine:
        start = time.process_time()
        outputs = [result.translation for result in engine.translate_batch(lines)]
        seconds = time.process_time() - start
    report = {"training": float(timing.read_text()), "translating": seconds, "outputs": outputs}
    print(json.dumps(report))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
