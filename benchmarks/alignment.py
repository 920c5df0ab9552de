"""The aligner's quality: `python -m benchmarks.alignment DATA [--eflomal ENVIRONMENT]`.

The headline figures go through `import_corpus`, `propose` and `export_corpus`. Confidences are
not exported, so calibration and the search for mistakes call the aligner directly.
"""

import argparse
import random
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from alignment_app.aligner.lcs import lcs_links
from alignment_app.aligner.model import Aligner
from alignment_app.aligner.scores import score
from benchmarks.alignment_commands import through_commands
from benchmarks.alignment_eflomal import run_eflomal
from benchmarks.data import LANGUAGES, PROFILES, read_aligned, read_rows
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import split_at_spaces

REVIEWED_PAIRS = (0, 50, 200, 600)
CONFIDENCE_BINS = (0, 0.5, 0.8, 0.95, 0.99, 1.001)
PLANTED_MISTAKES = 30


def read_text(path: Path) -> list[Pair]:
    return [Pair(split_at_spaces(s), split_at_spaces(t)) for s, t in read_rows(path)]


def report(title: str, proposed: Iterable[Iterable[Link]], reference: Sequence[Pair]) -> None:
    scores = score(proposed, [pair.links for pair in reference])
    print(
        f"| {title} | {scores.precision:.1%} | {scores.recall:.1%} | {scores.clean:.1%}"
        f" | {scores.edits:.3f} |",
        flush=True,
    )


def quality(text: Path, train: list[Pair], dev: list[Pair], eflomal: Path | None) -> None:
    print("| Aligner | Precision | Recall | Clean | Edits |\n|---|---|---|---|---|")
    report("Plain LCS", (lcs_links(pair.source, pair.target, PROFILES) for pair in dev), dev)
    if eflomal:
        report("eflomal", run_eflomal(eflomal, read_text(text) + dev)[1][-len(dev) :], dev)
    report(
        "Untrained",
        (proposal.links for proposal in Aligner.train(LANGUAGES, [], []).propose(dev)),
        dev,
    )
    report(f"No other text, {len(train)} reviewed", through_commands(None, train, dev)[1], dev)
    for count in REVIEWED_PAIRS:
        report(f"Text, {count} reviewed", through_commands(text, train[:count], dev)[1], dev)


def calibration(aligner: Aligner, dev: list[Pair]) -> None:
    pairs: list[tuple[float, bool]] = []
    links: list[tuple[float, bool]] = []
    for pair, proposal in zip(dev, aligner.propose(dev), strict=True):
        pairs.append((proposal.confidence, proposal.links == list(pair.links)))
        shown = [*zip(proposal.links, proposal.link_confidence, strict=True), *proposal.near_misses]
        links += [(chance, link in pair.links) for link, chance in shown]

    print("\n| Confidence | Pairs | Expected | Clean | Links | Expected | Right |")
    print("|---|---|---|---|---|---|---|")
    for low, high in pairwise(CONFIDENCE_BINS):
        cells = (
            _bin([item for item in items if low <= item[0] < high]) for items in (pairs, links)
        )
        print(f"| {low:.0%} to {high:.0%} | {' | '.join(cells)} |")
    clean = [is_clean for _, is_clean in sorted(pairs, key=lambda item: item[0])]
    print(f"\nClean in the surest half: {fmean(clean[len(clean) // 2 :]):.1%}")
    doubtful = clean[: len(clean) // 5]
    print(
        f"Wrong pairs in the most doubtful fifth: {doubtful.count(False)} of {clean.count(False)}"
    )


def _bin(items: list[tuple[float, bool]]) -> str:
    if not items:
        return "0 | | "
    expected, right = map(fmean, zip(*items, strict=True))
    return f"{len(items)} | {expected:.1%} | {right:.1%}"


def mistakes(text: list[Pair], reviewed: list[Pair]) -> None:
    """Move one link to a neighbouring phrase in some pairs, and see which pairs are doubted."""
    chance = random.Random(0)
    planted = chance.sample(range(len(reviewed)), PLANTED_MISTAKES)
    spoiled = list(reviewed)
    for position in planted:
        pair = reviewed[position]
        s, t = chance.choice(pair.links)
        links = {*pair.links, (s, t - 1 if t else 1)} - {(s, t)}
        spoiled[position] = pair._replace(links=sorted(links))
    doubted = [doubt.position for doubt in Aligner.train(LANGUAGES, text, spoiled).doubts(spoiled)]
    found = len(set(doubted) & set(planted))
    print(f"Planted mistakes listed: {found} of {len(planted)}, in a list of {len(doubted)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--eflomal", type=Path, help="a virtual environment that has eflomal")
    options = parser.parse_args()
    for script in ("", "-romanized"):
        print(f"\n## aligned/dev{script}.txt\n")
        text = options.data / f"everyday/train{script}.tsv"
        train = read_aligned(options.data / f"aligned/train{script}.txt")
        dev = read_aligned(options.data / f"aligned/dev{script}.txt")
        quality(text, train, dev, options.eflomal)
        calibration(Aligner.train(LANGUAGES, read_text(text) + dev, train), dev)
        mistakes(read_text(text), train)


if __name__ == "__main__":
    main()
