import contextlib
import ipaddress
import signal
import socket
import sys
from typing import Any

import psutil
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from corpus_app.first_start import SAMPLE_SLUG, load_sample, needs_admin, setup_token
from corpus_app.formats.raw import MAX_MEGABYTES
from corpus_app.management import base
from corpus_app.models import Corpus
from corpus_app.worker import keep_worker_running


class Command(base.Command):
    help = "Bring the database up to date, then run the web server and a job worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network too.")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        settings.ALLOWED_HOSTS += _names_of(host)
        try:
            server = create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                # A browser holds up to six, and a class has dozens of browsers.
                connection_limit=500,
                max_request_body_size=(MAX_MEGABYTES + 1) * 2**20,
            )
        except (OSError, OverflowError, ValueError) as error:
            raise CommandError(
                f"Cannot serve on {host} port {port}: {error}. Try --port."
            ) from error

        address = f"http://{'127.0.0.1' if host == '0.0.0.0' else _in_url(host)}:{port}"
        lines = [
            f"LangGeh Studio is at {address}/ (Ctrl+C stops it)",
            f"Its data is in {settings.DATA_DIR}",
        ]
        if needs_admin():
            if not Corpus.objects.filter(slug=SAMPLE_SLUG).exists():
                load_sample()
            link = address + reverse("setup", args=[setup_token()])
            lines += ["", "Create the admin account with this link, which works once:", f"  {link}"]
        connection.close()
        keep_worker_running()
        self.say("\n".join(lines))
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _names_of(host: str) -> list[str]:
    """What a browser may call this computer, when it is served on `host`."""
    with contextlib.suppress(ValueError):
        if ipaddress.ip_address(host).is_unspecified:
            addresses = [a for interface in psutil.net_if_addrs().values() for a in interface]
            own = [a.address for a in addresses if a.family in (socket.AF_INET, socket.AF_INET6)]
            return [socket.gethostname(), *map(_in_url, own)]
    return [_in_url(host)]
