import ipaddress
import logging
import signal
import socket
import sys
from typing import Any

import psutil
from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.db.backends.signals import connection_created
from django.urls import reverse
from waitress.server import create_server

from corpus_app.corpora.first_corpus import load_sample_if_new
from corpus_app.formats.raw import MAX_MEGABYTES
from corpus_app.management import base
from corpus_app.people.first_admin import needs_admin, setup_token
from corpus_app.worker.locks import lock
from corpus_app.worker.supervisor import keep_workers_running
from langgeh import __version__
from langgeh.environment import in_url
from langgeh.threads import shrink_page_cache, thread_options

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}

logger = logging.getLogger(__name__)


class Command(base.Command):
    help = "Bring the database up to date, then run the web server and its background jobs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network too.")
        parser.add_argument("--port", type=int, default=8000, help="8000 by default.")
        parser.add_argument(
            "--no-worker", action="store_true", help="Leave background jobs to `worker`."
        )

    def handle(self, *, host: str, port: int, no_worker: bool, **_: Any) -> None:
        settings.ALLOWED_HOSTS += names_of(host)
        # With several, only the person knows which network the others are on.
        if not settings.SHARED_URL and len(addresses := _network_addresses(host)) == 1:
            settings.SHARED_URL = f"http://{addresses[0]}:{port}"
        server = _listen(host, port)
        with lock("sample"):
            load_sample_if_new()
        logger.info(
            "Version %s has started on %s port %d, with %s.",
            *(__version__, host, port, connection.display_name),
        )
        self.say(greeting(host, port))
        connection.close()
        connection_created.connect(shrink_page_cache)
        if not no_worker:
            keep_workers_running()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()


def greeting(host: str, port: int) -> str:
    own_host = "localhost" if host == "::" else "127.0.0.1" if host == "0.0.0.0" else in_url(host)
    address = settings.PUBLIC_URL or f"http://{own_host}:{port}"
    lines = [
        f"LangGeh Studio is at {address}/ (Ctrl+C stops it)",
        f"Its data is in {settings.DATA_DIR}",
    ]
    if not settings.PUBLIC_URL and (others := _network_addresses(host)):
        lines += ["", "Others on your network can open:"]
        lines += [f"  http://{other}:{port}/" for other in others]
        lines.append("This is not encrypted, so use it only on a network that you trust.")
    if needs_admin():
        link = address + reverse("setup", args=[setup_token()])
        lines += ["", "Create the admin account with this link, which works once:", f"  {link}"]
    return "\n".join(lines) + "\n"


def names_of(host: str) -> list[str]:
    """What a browser may call this computer, when it is served on `host`."""
    if others := _network_addresses(host):
        name = socket.gethostname()
        return [name, f"{name}.local", *others]
    return [in_url(host)]


def _network_addresses(host: str) -> list[str]:
    """This computer's addresses that others can reach, if `host` means all of them."""
    family = {"0.0.0.0": socket.AF_INET, "::": socket.AF_INET6}.get(host)
    own = [
        ipaddress.ip_address(address.address)
        for interface in psutil.net_if_addrs().values()
        for address in interface
        if address.family == family
    ]
    return [in_url(str(a)) for a in own if not (a.is_loopback or a.is_link_local)]


def listening_sockets(host: str, port: int) -> list[socket.socket]:
    """Waitress binds with SO_REUSEADDR, which on Windows takes a port that is in use."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    families = {str(address[0]): family for family, *_, address in found}
    # Windows and macOS also let one server have 127.0.0.1 and another 0.0.0.0, on the same port.
    for address, family in families.items():
        with socket.socket(family) as client:
            # Windows takes two seconds to say that nobody listens.
            client.settimeout(0.2)
            if client.connect_ex((_LOOPBACK.get(address, address), port)) == 0:
                raise OSError("it is in use, perhaps by LangGeh Studio in another window")
    return [socket.create_server((a, port), family=family) for a, family in families.items()]


def _listen(host: str, port: int) -> Any:
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy["trusted_proxy"] = settings.TRUSTED_PROXY
        proxy["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    application = get_wsgi_application()
    try:
        return create_server(
            application,
            sockets=listening_sockets(host, port),
            # A browser holds up to six, and a class has dozens of browsers.
            connection_limit=500,
            # Where there is poll(). The default, select(), fails past 1,023 open files.
            asyncore_use_poll=True,
            max_request_body_size=(MAX_MEGABYTES + 1) * 2**20,
            # Otherwise a proxy that does not name the scheme would be redirected for ever.
            url_scheme="https" if settings.IS_HTTPS else "http",
            **thread_options(),
            **proxy,
        )
    except (OSError, OverflowError, ValueError) as error:
        raise CommandError(f"Cannot serve on {host} port {port}: {error}. Try --port.") from error
