"""The translator's quality and speed, through the product's commands, with Thot beside it.

python -m benchmarks.translation DATA [--thot VENV [--thot-model FOLDER]]
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple, TypeVar

import psutil

from benchmarks.data import LANGUAGES, read_aligned, read_rows
from benchmarks.server import median_and_p95, studio
from corpus_app.learning.storage import read_arrays
from corpus_app.text.phrases import running_text
from corpus_app.text.units import is_han, units
from translate_app.engine.results import Method
from translate_app.engine.translator import Translator, train_both
from translate_app.evaluation.metrics import bleu, chrf, is_exact

Result = TypeVar("Result")


class Speed(NamedTuple):
    """Of one corpus, in CPU seconds. Translation is from its first language."""

    training: float
    translating: float


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """With the CPU time of this process and its children; wall time where those are not told."""
    before, started = os.times(), time.perf_counter()
    result = work()
    seconds = sum(os.times()[:4]) - sum(before[:4])
    return result, time.perf_counter() - started if os.name == "nt" else seconds


def report(name: str, outputs: Sequence[str], references: Sequence[str]) -> None:
    exact = statistics.mean(map(is_exact, outputs, references))
    print(
        f"  {name:<24} chrF {chrf(outputs, references).value:.2f}"
        f"  BLEU {bleu(outputs, references).value:.2f}  exact {exact:.1%}"
        f"  empty {outputs.count('')}"
    )


def measure(folder: Path) -> Speed:
    print(folder.name)
    rows = read_rows(folder / "dev.tsv")
    with studio() as product:
        # A benchmark must never write to someone's real database.
        product.environment.pop("DATABASE_URL", None)

        def run(*arguments: str | Path, lines: Sequence[str] = ()) -> tuple[list[str], float]:
            text = "".join(f"{line}\n" for line in lines)
            return timed(lambda: product.run(*arguments, "--corpus", "b", stdin=text).splitlines())

        _, importing = run("import_corpus", folder / "train.tsv")
        _, training = run("train_translator", "--include-unreviewed")
        print(f"  import_corpus {importing:.1f} s, train_translator {training:.1f} s")
        for side, language in enumerate(LANGUAGES):
            for method in Method:
                command = ("translate", "--source", language, "--method", method)
                outputs, _ = run(*command, lines=[row[side] for row in rows])
                report(f"from {language}, {method}", outputs, [row[1 - side] for row in rows])

        sources = [source for source, _ in rows]
        for lines in (sources[:1], sources, 10 * sources):
            _, seconds = run("translate", "--source", LANGUAGES[0], lines=lines)
            print(f"  translate, {len(lines)} lines: {seconds:.2f} s, {len(lines) / seconds:.0f}/s")
        [model] = product.folder.rglob("*-translator-*-0-*.npz")
        # In a fresh process, so that memory is the model's and no cache is warm.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            return Speed(training, pool.submit(measure_loaded, model, sources).result())


def measure_loaded(model: Path, sources: list[str]) -> float:
    """Gives the seconds that `sources` take."""
    with model.open("rb") as file:
        translator, loading = timed(lambda: Translator.from_arrays(read_arrays(file)))
    _, first = timed(lambda: translator.translate(sources[0]))
    _, translating = timed(lambda: list(translator.translate_lines(sources)))
    print(f"  model {model.stat().st_size / 1e6:.0f} MB, loaded in {loading:.2f} s")
    print(f"  first sentence {first:.2f} s, then {len(sources) / translating:.0f} sentences/s")
    waits, work = [], []
    for source in sources:
        started, spent = time.perf_counter(), time.process_time()
        translator.translate(source)
        waits.append(time.perf_counter() - started)
        work.append(time.process_time() - spent)
    print(f"  one sentence with its choices, CPU time: {median_and_p95(work)}")
    print(f"  one sentence with its choices, wall time: {median_and_p95(waits)}")
    print(f"  process memory {psutil.Process().memory_info().rss / 1e6:.0f} MB")
    run_on = "".join(filter(is_han, units("".join(sources)))) * 100
    for size in (1_000, 10_000, 100_000):
        started = time.process_time()
        translator.translate(run_on[:size])
        seconds = time.process_time() - started
        print(f"  {size} characters without punctuation: {seconds:.2f} s", flush=True)
    return translating


def measure_small(folder: Path) -> None:
    train, dev = (read_aligned(folder / name) for name in ("train.txt", "dev.txt"))
    train_both(LANGUAGES, train[:10])
    translators, seconds = timed(lambda: train_both(LANGUAGES, train))
    print(f"{len(train)} reviewed pairs: both directions train in {seconds:.2f} s")
    for side, language in enumerate(LANGUAGES):
        texts = [[running_text(pair.source), running_text(pair.target)] for pair in dev]
        outputs = list(translators[side].translate_lines(text[side] for text in texts))
        report(f"from {language}, unspaced", outputs, [text[1 - side] for text in texts])


def compare_thot(environment: Path, model: Path, folder: Path, ours: Speed) -> None:
    python = next(environment.glob("*/python.exe"), environment / "bin" / "python")
    command = [str(python), "-m", "benchmarks.translation_thot", str(folder), str(model)]
    thot = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    print(f"Thot, {folder.name}")
    report(
        f"from {LANGUAGES[0]}", thot["outputs"], [row[1] for row in read_rows(folder / "dev.tsv")]
    )
    share = ours.training / thot["training"]
    print(f"  training {thot['training']:.0f} s; ours, both ways, takes {share:.0%} of that")
    speed, ratio = (
        len(thot["outputs"]) / thot["translating"],
        thot["translating"] / ours.translating,
    )
    print(f"  {speed:.0f} sentences/s once loaded; ours is {ratio:.0f} times as fast")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--thot", type=Path, help="An environment with sil-machine[thot] and regex."
    )
    parser.add_argument("--thot-model", type=Path, help="Keeps Thot's model for the next run.")
    arguments = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    # First, since it also compiles the engine's loops, which happens once on a machine.
    measure_small(arguments.data / "aligned")
    everyday = measure(arguments.data / "everyday")
    if arguments.thot:
        with tempfile.TemporaryDirectory() as scratch:
            model = arguments.thot_model or Path(scratch)
            compare_thot(arguments.thot, model, arguments.data / "everyday", everyday)
    measure(arguments.data / "news")
    print(chrf(["a"], ["a"]).signature, bleu(["a"], ["a"]).signature, sep="\n")


if __name__ == "__main__":
    main()
