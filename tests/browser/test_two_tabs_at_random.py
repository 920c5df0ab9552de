"""Two tabs work on one pair at random, over a bad network.

No edit may disappear unless the person chose that, and "Saved" must mean stored.
For a longer run, set LANGGEH_TEST_SEEDS to a number of seeds.
"""

import os
import random
import re

import pytest

from corpus_app.text.brackets import print_pair
from tests.browser.editor_page import EditorPage
from tests.browser.network import answer_as_a_hotel
from tests.helpers import aligned, load, stored

SEEDS = int(os.environ.get("LANGGEH_TEST_SEEDS", "3"))
STEPS = 50
START = "阿母[1] 今仔日[2] 買菜[3]", "媽媽(1) 今天(2) 買菜(3)"

# The page's clock stands still, so once no request is under way nothing more can happen.
WATCH_THE_PAGE = """
let underWay = 0;
let onAnswer = () => {};
const send = XMLHttpRequest.prototype.send;
XMLHttpRequest.prototype.send = function (body) {
  underWay += 1;
  this.addEventListener("loadend", () => onAnswer((underWay -= 1)));
  send.call(this, body);
};
const nextTask = () => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = resolve;
  port2.postMessage(null);
});
window.screenOnceQuiet = async () => {
  do {
    if (underWay) await new Promise((resolve) => (onAnswer = resolve));
    await nextTask();
  } while (underWay);
  const find = (selector) => document.querySelector(selector);
  return {
    pair: Number(find("#editor").dataset.pair),
    lines: [...document.querySelectorAll("#lines textarea")].map((box) => box.value),
    saveState: find("#save-state").textContent,
    kept: find("#kept").textContent,
    theirs: find("#conflict").hidden ? null : find("#conflict .theirs").textContent,
    isAsking: Boolean(find("dialog[open]")),
  };
};
"""


class World:
    """The pair, the network and the login, which both tabs share."""

    def __init__(self, seed, context, pair, log_in):
        self.random, self.context, self.pair = random.Random(seed), context, pair
        self.log_in, self.is_logged_in = log_in, True
        self.troubles, self.log = [], []
        # Everything typed has a character of its own, by which it can be followed.
        self.characters = map(chr, range(0x9B00, 0x9C00))
        context.add_init_script(WATCH_THE_PAGE)
        context.clock.install(time=0)
        context.clock.pause_at(3600)
        context.on("dialog", lambda dialog: dialog.accept())
        context.route(re.compile(r"/(uses|progress)/|\.woff2"), lambda route: route.abort())
        context.route(re.compile("/(save|edit)/"), self._deliver)

    def make_trouble(self):
        """For the next two requests, since a save may have to ask about the one before."""
        kinds = [None, "lost reply", "dropped", "foreign page"]
        self.troubles = self.random.choices(kinds, [6, 2, 1, 1], k=2)
        if self.is_logged_in and self.random.random() < 0.08:
            self.context.clear_cookies(name="sessionid")
            self.is_logged_in = False
        elif self.random.random() < 0.5:
            self.need_login()

    def need_login(self):
        if not self.is_logged_in:
            self.log_in()
            self.is_logged_in = True

    def standing(self):
        return stored(self.pair)[1:]

    def ever_stored(self):
        return {START, *(tuple(print_pair(r.work)) for r in self.pair.revisions.all())}

    def _deliver(self, route):
        trouble = self.troubles.pop() if self.troubles else None
        self.log.append(f"    {route.request.url.split('/')[-2]}: {trouble or 'delivered'}")
        if trouble == "lost reply":
            route.fetch()
        if trouble == "foreign page":
            answer_as_a_hotel(route)
        elif trouble:
            route.abort()
        else:
            route.continue_()


class Tab:
    def __init__(self, name, world):
        self.name, self.world, self.random = name, world, world.random
        self.typed = set()
        # The versions that have been before the person's eyes in this tab.
        self.seen = set()
        self._open()

    def step(self):
        world = self.world
        weights = {
            self.click_a_link: 3, self.key_a_link: 2, self.split: 1, self.merge: 1,
            self.type_a_line: 3, self.correct: 1, self.comment: 1,
            self.save: 5, self.confirm: 2, self.reload: 2, self.close_and_reopen: 0.5,
        }  # fmt: skip
        if self.screen["theirs"]:
            weights |= {self.keep_mine: 15, self.take_theirs: 10}
        if not self.lines[1].endswith(")"):
            weights[self.mend_the_line] = 8
        (action,) = self.random.choices(list(weights), list(weights.values()))
        world.make_trouble()
        world.log.append(f"{self.name}: {action.__name__} on {self.lines}")
        before = world.standing()
        action()
        self.look()

        stored_once = world.ever_stored()
        if world.standing() != before:
            assert before in self.seen, "a version was overwritten unseen"
        if self.screen["saveState"] == "Saved":
            assert self.lines in stored_once, "it says Saved"
        somewhere = f"{self.lines} {self.screen['kept']} {stored_once}"
        assert {c for c in self.typed if c not in somewhere} == set(), "typing was lost"

    def click_a_link(self):
        for side in self.random.sample([0, 1], 2):
            self.editor.chip(side, 1).click()

    def key_a_link(self):
        self._press(f"{self._any_phrase()} {self.random.randint(1, 3)}")

    def split(self):
        self._press(f"{self._any_phrase()} s")
        if self.screen["isAsking"]:
            self._press("1")

    def merge(self):
        self._press(f"{self._any_phrase()} m")

    def type_a_line(self):
        line = self.lines[1] if self.lines[1].endswith(")") else self.lines[1] + ")"
        slip = self.random.random() < 0.25
        self._fill(f"{line} {self._new_character()}(1{'' if slip else ')'}")

    def mend_the_line(self):
        self._fill(self.lines[1] + ")")

    def correct(self):
        self._press(f"{self._any_phrase()} c")
        self._type_in_the_dialog(self.random.choice(["Enter", "Enter", "Escape"]))

    def comment(self):
        self._press("f")
        self._type_in_the_dialog("Escape")

    def save(self):
        self._send(lambda: self._press("Control+s"))

    def confirm(self):
        self.world.context.clock.run_for(300)
        self.look()
        self._send(self.page.locator("[data-command=confirm]").click)

    def keep_mine(self):
        self._send(self.page.locator("[data-command=keepMine]").click)

    def take_theirs(self):
        self.typed -= set("".join(self.lines))
        self.page.locator("[data-command=takeTheirs]").click()

    def reload(self):
        lines = self.lines
        self.world.need_login()
        self.page.reload()
        self.look()
        assert self.lines == lines or lines in self.world.ever_stored(), "a reload lost edits"

    def close_and_reopen(self):
        lines = self.lines
        self.page.close()
        self._open()
        if lines not in self.world.ever_stored():
            assert "\n".join(lines) in self.screen["kept"], "a closed tab's edits are not offered"
            offer = self.editor.kept.locator(".notice", has_text=" ".join(lines)).first
            offer.get_by_role("button", name="Use them here").click()

    def _send(self, ask):
        lines = self.lines
        ask()
        self.look()
        has_moved_on = self.screen["pair"] != self.world.pair.pk
        if has_moved_on or self.screen["saveState"] == "Saved":
            assert self.world.standing() == lines, "it passed for saved"
        if has_moved_on:
            self._press("b")
        assert self.lines == lines, "saving changed the work"

    def _open(self):
        self.world.need_login()
        self.page = self.world.context.new_page()
        self.page.on("pageerror", lambda error: self.world.log.append(f"SCRIPT ERROR {error}"))
        self.editor = EditorPage(self.page)
        self.page.goto(self.world.pair.get_absolute_url())
        self.look()

    def look(self):
        self.screen = self.page.evaluate("screenOnceQuiet()")
        self.lines = tuple(self.screen["lines"])
        self.seen |= {self.lines, tuple((self.screen["theirs"] or "").split("\n"))}

    def _press(self, keys):
        self.editor.press(keys)
        self.look()

    def _fill(self, line):
        self.editor.lines.last.fill(line)
        # Otherwise the next step comes before the pause after which a line is read.
        if self.random.random() < 0.5:
            self.world.context.clock.run_for(300)
        self._press("Escape")

    def _type_in_the_dialog(self, last_key):
        if self.screen["isAsking"]:
            self.editor.press("End")
            self.page.keyboard.insert_text(self._new_character())
            self._press(last_key)

    def _any_phrase(self):
        return self.random.choice("qwer")

    def _new_character(self):
        character = next(self.world.characters)
        self.typed.add(character)
        return character


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_edit_is_lost_and_saved_means_stored(page, corpus, log_in, annotator, seed):
    pair, _next = load(corpus, aligned(START, ("好[1]", "好(1)")))
    log_in(annotator)
    world = World(seed, page.context, pair, lambda: log_in(annotator))
    tabs = [Tab(name, world) for name in "AB"]
    try:
        for _ in range(STEPS):
            if world.random.random() < 0.3:
                tabs.reverse()
            tabs[0].step()
            # The clock is shared, so the other tab may have had its lines read meanwhile.
            tabs[1].look()
    finally:
        print("\n".join(world.log))
    assert [line for line in world.log if line.startswith("SCRIPT ERROR")] == []
