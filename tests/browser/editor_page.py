"""The editor, as a person drives it."""

from playwright.sync_api import expect


class EditorPage:
    def __init__(self, page):
        self.page = page
        self.lines = page.locator("#lines textarea")
        self.problem = page.locator("#problem")
        self.save_state = page.locator("#save-state")
        self.conflict = page.locator("#conflict")
        self.kept = page.locator("#kept")

    def open(self, pair):
        self.page.goto(pair.get_absolute_url())
        self.shows(pair)
        return self

    def shows(self, pair):
        """Waits until the pair has been on screen for long enough to be confirmed."""
        expect(self.page.locator("#editor")).to_have_attribute("data-pair", str(pair.pk))
        expect(self.page.locator("[data-command=confirm]")).to_be_enabled()

    def new_tab(self):
        return EditorPage(self.page.context.new_page())

    def reload(self):
        """Says yes if the browser asks whether to leave."""
        accept = lambda dialog: dialog.accept()  # noqa: E731
        self.page.on("dialog", accept)
        self.page.reload()
        self.page.remove_listener("dialog", accept)

    def click(self, name):
        self.page.locator("#editor").get_by_role("button", name=name).click()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def chip(self, side, number):
        return self.page.locator(f'#board .chip[data-side="{side}"][data-number="{number}"]')

    def reads(self, source=None, target=None):
        for box, line in (self.lines.first, source), (self.lines.last, target):
            if line is not None:
                expect(box).to_have_value(line)
