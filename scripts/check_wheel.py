"""Install the package in a new virtual environment, and run the whole loop from another folder.

python -m scripts.check_wheel                        builds the wheel here
python -m scripts.check_wheel git+file:///CHECKOUT   installs whatever pip is given
"""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import venv
import zipfile
from pathlib import Path

import requests

from benchmarks.server import PASSWORD, free_port, running
from benchmarks.waiting import wait_for

ROOT = Path(__file__).parent.parent
PACKAGES = {"langgeh", "corpus_app", "alignment_app", "translate_app"}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        package = sys.argv[1] if sys.argv[1:] else build_wheel(folder)
        venv.create(folder / "venv")
        pip = [sys.executable, "-m", "pip", "--python", str(folder / "venv")]
        subprocess.run([*pip, "install", "--quiet", package], check=True)
        programs = sysconfig.get_path("scripts", "venv", {"base": str(folder / "venv")})
        run_the_loop(str(Path(programs) / "langgeh"), folder)
    print("The installed package runs the whole loop.")


def build_wheel(folder: Path) -> str:
    pip = [sys.executable, "-m", "pip"]
    subprocess.run([*pip, "wheel", "--quiet", "--no-deps", "-w", folder, ROOT], check=True)
    wheel = next(folder.glob("*.whl"))
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == PACKAGES
    for catalogue in ROOT.glob("locale/**/*.mo"):
        assert f"langgeh/{catalogue.relative_to(ROOT).as_posix()}" in names
    return str(wheel)


def run_the_loop(langgeh: str, folder: Path) -> None:
    environment = os.environ | {"LANGGEH_DATA_DIR": str(folder / "data"), "DATABASE_URL": ""}

    def run(line: str, stdin: str = "") -> str:
        command = [langgeh, *line.split()]
        return subprocess.check_output(
            command, cwd=folder, env=environment, input=stdin, encoding="utf-8"
        )

    assert "import_corpus" in run("--help")
    (folder / "mine.tsv").write_text("伊 欲來\t他 要來\n伊 無來\t他 沒來\n", "utf-8")
    run("import_corpus mine.tsv --corpus mine")
    token = run("add_member teacher --corpus mine --role admin", PASSWORD).strip()
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    os.chdir(folder)
    with running([langgeh, "serve", "--port", str(port)], environment, url, folder / "log"):
        _check_pages(url)
        _review_and_translate(url, token)
    os.chdir(ROOT)
    assert "Traceback" not in (folder / "log").read_text("utf-8")
    assert "欲來" in run("export_dictionary --corpus mine --source nan")
    assert run("space_text --corpus sample --language nan", "伊欲來食飯").strip()
    assert run("evaluate --corpus sample")
    run("make_release --corpus mine --name 1.0 -o release.zip")
    run("backup -o backup.zip")
    exported = run("export_corpus --corpus sample --format tmx")
    environment["LANGGEH_DATA_DIR"] = str(folder / "restored")
    run("restore backup.zip")
    assert run("export_corpus --corpus sample --format tmx") == exported


def _check_pages(url: str) -> None:
    page = requests.get(f"{url}/corpora/sample/translate/").text
    fonts = requests.get(f"{url}/static/fonts/iansui/iansui.css").text
    font = re.findall(r"[\w-]+\.woff2", fonts)[0]
    for path in [*re.findall(r'"(/static/[^"]+)"', page), f"/static/fonts/iansui/{font}"]:
        requests.get(url + path).raise_for_status()
    if any(ROOT.glob("locale/**/*.mo")):
        chinese = requests.get(f"{url}/accounts/login/", headers={"Accept-Language": "zh-TW"})
        assert "Skip to the content" not in chinese.text


def _review_and_translate(url: str, token: str) -> None:
    api = requests.Session()
    api.headers["Authorization"] = f"Token {token}"
    while (claim := api.post(f"{url}/api/corpora/mine/next/")).status_code == 200:
        pair = claim.json()
        answer = {"version": pair["version"], "links": [[1, 1], [2, 2]]}
        api.put(f"{url}/api/pairs/{pair['id']}/alignment/", json=answer).raise_for_status()

    def translation() -> str:
        asked = {"source": "nan", "text": "伊欲來"}
        reply = api.post(f"{url}/api/corpora/mine/translate/", json=asked).json()
        return str(reply.get("text")).replace(" ", "")

    wait_for(lambda: translation() == "他要來", "a translator that has learned the reviews")


if __name__ == "__main__":
    main()
