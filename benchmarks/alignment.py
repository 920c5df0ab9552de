"""The aligner's quality: `python -m benchmarks.alignment DATA [SET…]`.

The headline figures go through `import_corpus`, `propose` and `export_corpus`. The learning curve,
calibration and the search for mistakes call the aligner directly.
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
from benchmarks.alignment_sets import NAMES, LinkSet, as_seen, compared_by, read_set
from corpus_app.learning.encoder import Encoder
from corpus_app.text.languages import profile_of
from corpus_app.text.pairs import Link, Pair

SHARES_REVIEWED = (0, 0.05, 0.1, 0.25, 0.5, 1)
CONFIDENCE_BINS = (0, 0.5, 0.8, 0.95, 0.99, 1.001)
PLANTED_MISTAKES = 30
# What the spaces in a set's text separate, where the importer is told.
SPACES = {"prose": "words", "en-es": "phrases", "en-nl": "phrases"}


def report(title: str, proposed: Iterable[Iterable[Link]], reference: Sequence[Pair]) -> None:
    scores = score(proposed, [pair.links for pair in reference])
    error = 100 - 200 * scores.precision * scores.recall / (scores.precision + scores.recall)
    print(f"| {title} | {error:.1f} | {scores.clean:.1%} | {scores.edits:.3f} |", flush=True)


def learning_curve(train: LinkSet, dev: list[Pair]) -> Aligner:
    """Gives the aligner that learned from everything."""
    languages, text, linked = train
    situations = [("Untrained", text[:0], 0), ("No other text, all reviewed", dev, len(linked))]
    for count in (round(share * len(linked)) for share in SHARES_REVIEWED):
        situations.append((f"Text, {count} reviewed", text + dev + linked[count:], count))
    for title, unreviewed, count in situations:
        aligner = Aligner.train(languages, unreviewed, linked[:count])
        report(title, (proposal.links for proposal in aligner.propose(dev)), dev)
    return aligner


def with_encoder(encoder: Encoder, train: LinkSet, dev: LinkSet) -> None:
    """The commands would also encode the text, which takes minutes and changes no link here."""
    reviewed, asked = (compared_by(encoder, each.linked) for each in (train, dev))
    for count in 0, len(reviewed):
        text = train.text + asked + reviewed[count:]
        aligner = Aligner.train(train.languages, text, reviewed[:count])
        report(f"Encoder, {count} reviewed", (each.links for each in aligner.propose(asked)), asked)
    calibration(aligner, asked)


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


def mistakes(found: LinkSet) -> None:
    """Move one link to a neighbouring phrase in some pairs, and see which pairs are doubted."""
    languages, text, reviewed = found
    chance = random.Random(0)
    planted = chance.sample(range(len(reviewed)), PLANTED_MISTAKES)
    spoiled = list(reviewed)
    for position in planted:
        pair = reviewed[position]
        s, t = chance.choice(pair.links)
        links = {*pair.links, (s, t - 1 if t else 1)} - {(s, t)}
        spoiled[position] = pair._replace(links=sorted(links))
    doubted = [doubt.position for doubt in Aligner.train(languages, text, spoiled).doubts(spoiled)]
    listed = len(set(doubted) & set(planted))
    print(f"Planted mistakes listed: {listed} of {len(planted)}, in a list of {len(doubted)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*", default=NAMES, help=", ".join(NAMES))
    parser.add_argument("--eflomal", type=Path, help="a virtual environment that has eflomal")
    parser.add_argument("--encoder", help="measure only with this pretrained encoder")
    options = parser.parse_args()
    for name in options.sets:
        print(f"\n## {name}\n\n| Aligner | 100 - F1 | Clean | Edits |\n|---|---|---|---|")
        train, dev = (read_set(options.data, name, part) for part in ("train", "dev"))
        asked = dev.linked
        if options.encoder:
            with_encoder(Encoder(options.encoder), as_seen(train), as_seen(dev._replace(text=[])))
            continue
        _, links = through_commands(train, asked, SPACES.get(name, ""))
        report("The commands, all reviewed", links, asked)
        first, second = map(profile_of, train.languages)
        report("Plain LCS", (lcs_links(s, t, (first, second)) for s, t, _ in asked), asked)
        if options.eflomal:
            _, theirs = run_eflomal(options.eflomal, train.text + train.linked + asked)
            report("eflomal", theirs[-len(asked) :], asked)
        train, asked = as_seen(train), as_seen(dev._replace(text=[])).linked
        calibration(learning_curve(train, asked), asked)
        mistakes(train)


if __name__ == "__main__":
    main()
