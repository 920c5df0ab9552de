"""Key presses from proposal to reference, by driving the real editor in Chromium.

python -m benchmarks.editor_keys DATA
"""

import argparse
import re
import shutil
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.data import read_aligned
from benchmarks.server import Studio, studio
from corpus_app.text.brackets import parse_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import spaced

JUMP_KEYS = "qwertyuiop"


def keys_to_fix(wrong: set[Link], cursor: int, source_phrases: int) -> list[str]:
    """Go to each target phrase that has a wrong link, and type the numbers to toggle."""
    keys: list[str] = []
    for source, target in sorted(wrong, key=lambda link: (link[1] != cursor, link[1], link[0])):
        if target != cursor and target < len(JUMP_KEYS):
            keys.append(JUMP_KEYS[target])
        elif target != cursor:
            if not len(JUMP_KEYS) - 1 <= cursor < target:
                keys.append(JUMP_KEYS[-1])
                cursor = len(JUMP_KEYS) - 1
            keys += ["ArrowRight"] * (target - cursor)
        elif keys and source_phrases > 9:
            keys.append(",")
        keys += str(source + 1)
        cursor = target
    return keys


def correct(page: Page, reference: Pair) -> tuple[int, int]:
    """Fix and confirm the pair on screen. Gives its wrong links and the keys pressed."""
    expect(page.locator("#board [data-side='1'] .text")).to_have_text(list(reference.target))
    expect(page.locator("[data-command=confirm]")).to_be_enabled()
    shown = parse_pair(*(box.input_value() for box in page.locator("#lines textarea").all()))
    wrong = set(shown.links) ^ set(reference.links)
    cursor = int(page.locator(".chip.cursor").get_attribute("data-number") or 0) - 1
    keys = [*keys_to_fix(wrong, cursor, len(reference.source)), "Enter"]
    with page.expect_response(re.compile("/save/")):
        for key in keys:
            page.keyboard.press(key)
    return len(wrong), len(keys)


def prepare(ours: Studio, data: Path, references: list[Pair]) -> None:
    """The dev pairs come first in the corpus, spaced but without their links."""
    dev = ours.folder / "dev.tsv"
    dev.write_text(
        "".join(f"{spaced(p.source)}\t{spaced(p.target)}\n" for p in references), "utf-8"
    )
    ours.run("import_corpus", dev, data / "everyday/train.tsv", "--corpus", "keys")
    ours.run("import_corpus", data / "aligned/train.txt", "--corpus", "keys", "--reviewed")
    ours.run("propose", "--corpus", "keys")
    ours.add_member("annotator", "keys")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    references = read_aligned(data / "aligned/dev.txt")
    with studio() as ours, sync_playwright() as playwright:
        prepare(ours, data, references)
        with ours.serving():
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            cookies = ours.log_in("annotator").cookies
            page.context.add_cookies(
                [{"name": c.name, "value": c.value or "", "url": ours.url} for c in cookies]
            )
            page.goto(f"{ours.url}/corpora/keys/align/")
            results = [correct(page, reference) for reference in references]
        ours.run("export_corpus", "--corpus", "keys", "-o", ours.folder / "done.txt")
        if read_aligned(ours.folder / "done.txt")[: len(references)] != references:
            raise SystemExit("What was stored is not the reference.")

    clean = [keys for wrong, keys in results if not wrong]
    wrong_links = sum(wrong for wrong, _ in results)
    extra_keys = sum(keys - 1 for _, keys in results)
    print(f"{len(clean)} clean pairs of {len(results)}: {sum(clean) / len(clean):.2f} keys each")
    print(f"{wrong_links} wrong links: {extra_keys / wrong_links:.2f} more keys each")


if __name__ == "__main__":
    main()
