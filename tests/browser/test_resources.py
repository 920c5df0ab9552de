from playwright.sync_api import expect

from corpus_app.models import ReferencePair, Role
from tests.resources.server import FILES, server, work_off_the_loads  # noqa: F401


def upload(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def test_loading_resources(page, log_in, corpus, member, server, axe_violations):  # noqa: F811
    log_in(member("admin", Role.ADMIN))
    page.goto("/corpora/stories/import/")
    page.get_by_role("link", name="Public corpora and word lists").click()
    news, examples = page.locator("#icorpus"), page.locator("#moe-examples")

    examples.get_by_text("Load it from a file").click()
    examples.get_by_label("Files").set_input_files(upload("例句.csv", "例句\n"))
    examples.get_by_role("button", name="Load", exact=True).click()
    expect(examples.get_by_role("alert")).to_contain_text("its checksum differs")
    examples.get_by_label("Files").set_input_files(upload("saved.csv", FILES["例句.csv"]))
    examples.get_by_role("button", name="Load", exact=True).click()
    expect(examples).to_contain_text("Loading.")
    news.get_by_role("button", name="Download and load").dblclick()
    expect(news).to_contain_text("Loading.")
    work_off_the_loads()
    expect(news).to_contain_text("Pairs imported as reference text: 2.")
    expect(examples.get_by_text("Loaded", exact=True)).to_be_visible()
    assert len(server.asked) == 3
    assert axe_violations() == []

    page.goto("/corpora/stories/")
    page.get_by_role("row", name="iCorpus").get_by_role("link", name="Edit").click()
    page.get_by_label("Remove its pairs from the corpus").check()
    page.get_by_role("button", name="Withdraw").click()
    expect(page.locator("#reference tr")).to_have_count(1)


def test_importing_reference_text(page, log_in, corpus, member):
    log_in(member("admin", Role.ADMIN))
    page.goto("/corpora/stories/import/")
    page.get_by_label("Or paste text").fill("伊 食飯\t他 吃飯")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Reference text").check()
    page.locator("button[name=store]").click()
    expect(page.get_by_role("status")).to_contain_text("Pairs imported as reference text: 1.")
    assert (ReferencePair.objects.count(), corpus.pairs.count()) == (1, 0)
