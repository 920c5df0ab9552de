"""Tags and trees through the commands, with the words given, scored by the official scorer.

python -m benchmarks.syntax DATA [--encoder NAME] [--held-out] [--udpipe]

With --held-out, a fifth of the Mandarin training trees stand in for dev, for choosing a method.
--udpipe needs `pip install ufal.udpipe`, and takes ten minutes.
"""

import argparse
import io
import resource
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from udtools import udeval  # type: ignore[import-untyped]

from benchmarks.server import Studio, studio
from corpus_app.formats.treebanks import read_trees
from corpus_app.text.syntax.scores import tree_scores


def report(name: str, right: str, proposed: str, *, has_trees: bool) -> None:
    both = (udeval.load_conllu(io.StringIO(text), name, {}) for text in (right, proposed))
    scores = udeval.evaluate(*both)
    line = f"{name}: tags {100 * scores['UPOS'].f1:.1f}"
    if has_trees:
        line += f", UAS {100 * scores['UAS'].f1:.1f}, LAS {100 * scores['LAS'].f1:.1f}"
        marked = proposed.replace("Proposed", "Was")
        if spans := tree_scores(read_trees(right)[0], read_trees(marked)[0]):
            line += f", spans F {100 * spans.f_score:.1f}, crossing {spans.crossing_brackets:.2f}"
    print(line, flush=True)


@contextmanager
def cpu_time_of(name: str) -> Iterator[None]:
    def spent() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    yield
    print(f"{name}: {spent() - before:.0f} CPU-seconds", flush=True)


def run_ours(ours: Studio, sets: dict[str, tuple[str, str]], label: str, *options: str) -> None:
    asked, answer = ours.folder / "asked.conllu", ours.folder / "answer.conllu"
    for name, (language, text) in sets.items():
        asked.write_text(text, "utf-8")
        chosen = "--corpus", "trees", "--language", language, "--conllu", "-o", answer
        ours.run("parse", asked, *chosen, *options)
        report(f"{label}, {name}", text, answer.read_text("utf-8"), has_trees=label == "Encoder")


def train(ours: Studio, label: str) -> None:
    (one := ours.folder / "one.txt").write_text("好\n", "utf-8")
    with cpu_time_of(label):
        ours.run("parse", one, "--corpus", "trees", "--language", "cmn")


def run_udpipe(training: str, sets: dict[str, tuple[str, str]]) -> None:
    from ufal import udpipe

    reader, sentences = udpipe.InputFormat.newConlluInputFormat(), udpipe.Sentences()
    reader.setText(training)
    while reader.nextSentence(sentence := udpipe.Sentence()):
        sentences.append(sentence)
    with cpu_time_of("UDPipe's training"):
        trained = udpipe.Trainer.train(
            "morphodita_parsito", sentences, udpipe.Sentences(), "none", "", ""
        )
    with studio() as place:
        (path := place.folder / "model").write_bytes(trained)
        model = udpipe.Model.load(str(path))
    pipeline = udpipe.Pipeline(model, "conllu", "", "", "conllu")
    for name, (_, text) in sets.items():
        report(f"UDPipe, {name}", text, pipeline.process(text), has_trees=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--encoder")
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--udpipe", action="store_true")
    arguments = parser.parse_args()
    folder = arguments.data / "treebanks"
    training = (folder / "cmn.train.conllu").read_text("utf-8")
    rows = (folder / "yue-cmn.text.tsv").read_text("utf-8").splitlines(keepends=True)
    if arguments.held_out:
        # The last sentences are the spoken ones, which are in the corpus too, in the same order.
        trees, count = [f"{tree}\n\n" for tree in training.strip().split("\n\n")], len(rows) // 5
        sets = {"spoken": ("cmn", "".join(trees[-count:]))}
        sets["written"] = "cmn", "".join(trees[:count])
        training, rows = "".join(trees[count:-count]), rows[:-count]
    else:
        sets = {
            f"{tag}.dev": (tag, (folder / f"{tag}.dev.conllu").read_text("utf-8"))
            for tag in ("cmn", "yue")
        }
    with studio() as ours:
        (text := ours.folder / "text.tsv").write_text("".join(rows), "utf-8")
        (treebank := ours.folder / "train.conllu").write_text(training, "utf-8")
        ours.run("import_corpus", text, "--corpus", "trees", "--languages", "yue", "cmn")
        ours.run("import_treebank", treebank, "--corpus", "trees", "--language", "cmn")
        train(ours, "Training the taggers")
        run_ours(ours, sets, "Textbook", "--method", "hmm")
        run_ours(ours, sets, "Plain")
        if arguments.encoder:
            ours.run("propose", "--corpus", "trees", "--encoder", arguments.encoder)
            train(ours, "Making vectors and training")
            run_ours(ours, sets, "Encoder")
            with closing(sqlite3.connect(ours.folder / "langgeh.sqlite3")) as file, file:
                file.execute("DELETE FROM corpus_app_trainedmodel WHERE kind LIKE 'parser%'")
                file.execute("DELETE FROM corpus_app_trainedmodel WHERE kind LIKE 'tagger%'")
            train(ours, "Training, once the vectors are made")
    if arguments.udpipe:
        run_udpipe(training, sets)


if __name__ == "__main__":
    main()
