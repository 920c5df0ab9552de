from playwright.sync_api import expect

from corpus_app.people.first_admin import setup_token
from tests.browser.editor_page import EditorPage
from tests.helpers import PASSWORD, work_off_the_jobs

LESSON = "台語,華語\n窗仔 拍開,打開 窗戶\n伊 𠢕 泅水,他 擅長 游泳\n"


def test_a_newcomer_uploads_corrects_looks_up_translates_and_exports(page):
    page.goto(f"/setup/{setup_token()}/")
    page.get_by_label("Username").fill("teacher")
    for field in "password1", "password2":
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="New corpus").click()
    page.get_by_label("Name", exact=True).fill("Lessons")
    page.get_by_label("Short name").fill("lessons")
    expect(page.get_by_label("First language")).to_be_hidden()
    page.get_by_role("button", name="Create").click()

    file = {"name": "lesson.csv", "mimeType": "text/csv", "buffer": LESSON.encode("utf-8-sig")}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Import 2 pairs").click()
    page.get_by_role("link", name="Go to the corpus").click()

    page.get_by_role("link", name="Align the next pair").click()
    editor = EditorPage(page)
    editor.reads("窗仔[1] 拍開[2]")
    editor.press("q 0 2 w 0 1 Enter")
    editor.reads("伊[1] 𠢕[2] 泅水[3]")

    page.get_by_role("link", name="Dictionary").click()
    expect(page.get_by_role("row").filter(has_text="窗仔")).to_contain_text("窗戶")
    expect(page.get_by_text("泅水")).to_have_count(0)

    work_off_the_jobs()
    page.get_by_role("link", name="Translate").click()
    page.wait_for_url("**/translate/")
    page.locator("textarea[name=text]").fill("拍開 泅水")
    expect(page.locator("#translation")).to_have_attribute("data-output", "打開 泅水")

    page.goto("/corpora/lessons/export/")
    with page.expect_download() as download:
        page.locator("a[href$='/export/langgeh/']").click()
    assert (
        download.value.path().read_text("utf-8")
        == ".da. 窗仔[1] 拍開[2]\n.ma. 打開(2) 窗戶(1)\n<\\br>\n"
    )
