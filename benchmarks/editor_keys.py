"""Key presses from unspaced text to the reference, by driving the real editor in Chromium.

python -m benchmarks.editor_keys DATA [--released CHECKOUT_OF_0.1.0]
"""

import argparse
import json
import shutil
from collections import Counter
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright
from requests import Session

from benchmarks.data import read_aligned
from benchmarks.editor_routes import Gap, Screen, boundaries, next_spacing_step, shortest_route
from benchmarks.server import MANAGE, Studio, studio
from corpus_app.text.brackets import parse_pair
from corpus_app.text.pairs import Link, Pair
from corpus_app.text.phrases import running_text

READ_SCREEN = """() => [
    [...document.querySelectorAll("#lines textarea")].map((box) => box.value),
    {...document.querySelector(".chip.cursor").dataset},
]"""

READ_KEYS = """() => [...document.querySelectorAll("#board .gap[data-key]")].map(
    ({ dataset }) => [Number(dataset.side), Number(dataset.unit), dataset.key])"""
# So that the next key can wait, as a person does, until an edit is on screen.
WATCH_EDITS = """{
    const { open } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.open = function (method, url, ...rest) {
        if (url.endsWith("/edit/")) {
            window.lastEdit = new Promise((done) => (this.onloadend = () => done()));
        }
        open.call(this, method, url, ...rest);
    };
}"""


def screen_of(page: Page) -> Screen:
    lines, cursor = page.evaluate(READ_SCREEN)
    return Screen(parse_pair(*lines), int(cursor["side"]), int(cursor["number"]) - 1)


def press(page: Page, keys: list[str]) -> int:
    for key in keys:
        page.keyboard.press(key)
        page.evaluate("() => window.lastEdit")
    return len(keys)


def keys_shown(page: Page) -> dict[Gap, str]:
    return {(side, unit): key.lower() for side, unit, key in page.evaluate(READ_KEYS)}


def toggle(page: Page, gaps: set[Gap]) -> int:
    """Presses Space, and then the keys that it shows at the gaps."""
    presses = 0
    while gaps:
        presses += press(page, ["Space"])
        shown = keys_shown(page)
        presses += press(page, [shown[gap] for gap in sorted(gaps & shown.keys())])
        gaps = gaps - shown.keys()
    return presses


def respace(page: Page, reference: Pair, signs: dict[Gap, str]) -> int:
    presses = 0
    while boundaries((screen := screen_of(page)).work) != boundaries(reference):
        keys, after = next_spacing_step(screen, reference, signs)
        changed = boundaries(screen.work) ^ boundaries(after.work)
        presses += toggle(page, changed) if keys[0] == "Space" else press(page, keys)
    return presses


def proposal_for(page: Page, session: Session, work: Pair) -> list[Link]:
    values = {"edit": "lines", "side": 0, "position": 0, "work": json.dumps(work._asdict())}
    links = session.post(f"{page.url}edit/", values).json()["proposal"]["links"]
    return [(source, target) for source, target in links]


def correct(page: Page, session: Session, reference: Pair, *, has_gap_keys: bool) -> Counter[str]:
    """Fix and confirm the pair on screen, and count what that took."""
    expect(page.locator("[data-command=confirm]")).to_be_enabled()
    start, proposal = screen_of(page), proposal_for(page, session, reference)
    wrong = sorted(boundaries(start.work) ^ boundaries(reference))
    route = shortest_route(start, reference, proposal)
    tally = Counter({"wrong gaps": len(wrong), "keys of 0.1.0": len(route), "right": not route})
    if has_gap_keys:
        tally["marked gaps"] = page.locator("#board .gap.doubtful").count()
        signs = keys_shown(page)
        tally["gaps with a sign"] = len(signs)
        tally["wrong gaps with a sign"] = len(signs.keys() & wrong)
        tally["keys"] = respace(page, reference, signs)
        route = shortest_route(screen_of(page), reference, proposal)
        if route and page.locator("#board.gap-letters").count():
            route = ["Escape", *route]
        tally["keys for links"] = len(route)
    tally["keys"] += press(page, route)
    shown = page.locator("#editor").get_attribute("data-pair") or ""
    if screen_of(page).work != reference:
        raise SystemExit(f"{route} led from {start} to {screen_of(page)}, and not to {reference}.")
    page.keyboard.press("Enter")
    expect(page.locator("#editor")).not_to_have_attribute("data-pair", shown)
    return tally


def prepare(ours: Studio, data: Path, references: list[Pair]) -> None:
    """The dev pairs come first in the corpus, without their spaces or links."""
    dev = ours.folder / "dev.tsv"
    lines = (f"{running_text(p.source)}\t{running_text(p.target)}\n" for p in references)
    dev.write_text("".join(lines), "utf-8")
    ours.run("import_corpus", dev, data / "everyday/train.tsv", "--corpus", "keys")
    ours.run("import_corpus", data / "aligned/train.txt", "--corpus", "keys", "--reviewed")
    ours.run("propose", "--corpus", "keys")
    ours.add_member("annotator", "keys")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--released", type=Path, help="Drive this checkout of 0.1.0 instead.")
    arguments = parser.parse_args()
    references = read_aligned(arguments.data / "aligned/dev.txt")
    manage = arguments.released / "manage.py" if arguments.released else MANAGE
    total: Counter[str] = Counter()
    expect.set_options(timeout=60_000)
    with studio(manage) as ours, sync_playwright() as playwright:
        prepare(ours, arguments.data, references)
        with ours.serving():
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            session = ours.log_in("annotator")
            page.context.add_cookies(
                [{"name": c.name, "value": c.value or "", "url": ours.url} for c in session.cookies]
            )
            page.add_init_script(WATCH_EDITS)
            page.goto(f"{ours.url}/corpora/keys/align/")
            for reference in references:
                total.update(correct(page, session, reference, has_gap_keys=manage == MANAGE))
        ours.run("export_corpus", "--corpus", "keys", "-o", ours.folder / "done.txt")
        if read_aligned(ours.folder / "done.txt")[: len(references)] != references:
            raise SystemExit("What was stored is not the reference.")

    print(f"For each of {len(references)} pairs, beyond Enter:")
    for name, amount in total.items():
        print(f"  {name}: {amount / len(references):.3f}")


if __name__ == "__main__":
    main()
