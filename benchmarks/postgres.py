"""A throwaway PostgreSQL server on loopback, which can be crashed and started again."""

import contextlib
import itertools
import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psycopg

from benchmarks.server import free_port

# PostgreSQL refuses to run as root.
_OWNER = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


class Postgres:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._port = free_port()
        self._numbers = itertools.count()
        password = secrets.token_hex()
        self._url = f"postgres://langgeh:{password}@127.0.0.1:{self._port}"
        (folder / "password").write_text(password)
        options = "-U langgeh -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync"
        self._tool("initdb", *options.split())

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -c unix_socket_directories="
        self._tool("pg_ctl", "-l", "log", "-w", "-o", options, "start")

    def crash(self) -> None:
        """Without a checkpoint, so that the next start has to replay its log."""
        self._tool("pg_ctl", "-m", "immediate", "stop")

    def new_database(self) -> str:
        name = f"langgeh{next(self._numbers)}"
        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self._url}/{name}"

    def _tool(self, name: str, *arguments: str) -> None:
        on_debian = max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=name)
        command = [shutil.which(name) or str(on_debian), "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=_OWNER, stdout=subprocess.DEVNULL, check=True
        )


@contextlib.contextmanager
def postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        if _OWNER:
            shutil.chown(folder, _OWNER)
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            with contextlib.suppress(subprocess.CalledProcessError):
                server.crash()
