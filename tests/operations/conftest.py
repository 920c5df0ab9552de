import contextlib
import os
import sqlite3
import subprocess
import sys

import pytest
from django.conf import settings


class Install:
    """Another install, on SQLite, used through its commands."""

    def __init__(self, folder):
        self.folder = folder

    def start(self, *arguments, **variables):
        environment = os.environ | {
            "LANGGEH_DATA_DIR": str(self.folder),
            "DATABASE_URL": "",
            "DJANGO_SETTINGS_MODULE": "langgeh.settings",
        }
        del environment["DJANGO_ALLOW_ASYNC_UNSAFE"]
        return subprocess.Popen(
            [sys.executable, settings.BASE_DIR / "manage.py", *arguments],
            env=environment | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *arguments, fails=False, **variables):
        process = self.start(*arguments, **variables)
        output = process.communicate()[0]
        assert bool(process.returncode) == fails and "Traceback" not in output, output
        return output

    def sql(self, statement, file="langgeh.sqlite3"):
        with contextlib.closing(sqlite3.connect(self.folder / file)) as connection, connection:
            return connection.execute(statement).fetchall()


@pytest.fixture
def other(tmp_path):
    return Install(tmp_path / "other")
