"""Made-up files in the published formats, served on loopback in place of the real ones."""

import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

import pytest
from django_tasks_db.models import DBTaskResult

from corpus_app.resources import catalogue
from corpus_app.resources.tasks import run_load

FILES = {
    "例句.csv": "例句編號,例句,例句標音,華語翻譯\n1,伊食飯。,I tsia̍h-pn̄g.,他吃飯。\n2,水,tsuí,\n",
    "詞目總檔.csv": "主編碼,屬性,詞目,音讀\n53,1,人,lâng\n54,1,水,tsuí\n",
    "釋義.csv": "主編碼,詞性代號,釋義\n53,3,會說話的動物。\n54,3,清水。\n",
    "釋義.詞性對照.csv": "詞性代號,正確,\n3,名,\n",
    "x-異用字.json": '{"53": ["儂"]}',
    "自動標人工改漢字.txt": '"伊" 食飯\n阮 欲去 , 好無\n',
    "原始華語.txt": '"他"吃飯\n我們要去,好嗎\n',
    "自動標人工改音標.txt": '"i1" tsiah8-png7\nguan2 beh4-khi3 , ho2-bo5\n',
    "ChhoeTaigi_iTaigiHoataiTuichiautian.csv": (
        '\ufeff"DictWordID","KipUnicode","HanLoTaibunKip","HoaBun"\n"1","tshù","厝","房子"\n'
    ),
} | {
    f"zh_{name}.conllu": f"1\t{word}\t{word}\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    for name, word in zip(
        ["gsd-ud-dev", "gsd-ud-test", "pud-ud-test", "hk-ud-test"], "來去吃喝", strict=True
    )
}


def work_off_the_loads():
    """As the worker would, but without the training that follows."""
    for job in DBTaskResult.objects.filter(task_path=run_load.module_path, finished_at=None):
        job.set_successful(run_load.call(*job.args_kwargs["args"]))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = unquote(self.path).rpartition("/")[2]
        self.server.asked.append(name)
        if name not in self.server.files:
            self.send_error(404)
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.files[name].encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Its `files` can be changed, and `asked` lists the names that it was asked for."""

    def made_up(file):
        return file._replace(sha256=hashlib.sha256(FILES[file.name].encode()).hexdigest())

    resources = [replace(r, files=tuple(map(made_up, r.files))) for r in catalogue.RESOURCES]
    monkeypatch.setattr(catalogue, "RESOURCES", resources)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = dict(FILES), []
        monkeypatch.setattr(catalogue, "SERVER", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
