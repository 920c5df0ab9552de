import socket
from types import SimpleNamespace

import psutil
import pytest

from langgeh.management.commands.serve import greeting, listening_sockets, names_of


def test_first_starts_at_one_moment_share_one_key_and_one_migration(other):
    code = (
        "from corpus_app.db.migrating import migrate_if_needed; migrate_if_needed();"
        " from django.conf import settings; print(settings.SECRET_KEY)"
    )
    processes = [other.start("shell", "-v0", "-c", code) for _ in range(3)]
    keys = {process.communicate()[0].strip() for process in processes}
    assert keys == {(other.folder / "secret-key").read_text()}
    assert not list(other.folder.glob("before-upgrade*"))


def test_a_command_copies_sqlite_before_it_upgrades_it(other):
    other.run("migrate", "corpus_app", "0001")
    before = other.sql("SELECT * FROM django_migrations")
    other.run("propose", "--corpus", "none", fails=True)
    [copy] = other.folder.glob("before-upgrade*")
    assert other.sql("SELECT * FROM django_migrations", copy.name) == before
    assert len(other.sql("SELECT * FROM django_migrations")) > len(before)


def test_one_variable_makes_the_deployment_check_clean(other):
    check = "check", "--deploy", "--fail-level", "WARNING"
    other.run(*check, fails=True)
    other.run(*check, LANGGEH_URL="https://corpus.example.edu/")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LANGGEH_URL", "corpus.example.edu"),
        ("LANGGEH_URL", "https://example.edu/corpus"),
        ("DATABASE_URL", "langgeh"),
        ("LANGGEH_TIME_ZONE", "Taipei"),
        ("LANGGEH_DATA_DIR", __file__),
    ],
)
def test_a_bad_variable_is_named(other, name, value):
    assert name in other.run("check", fails=True, **{name: value})


def test_an_absent_database_gives_one_line(other, tmp_path):
    url = f"postgres:///langgeh?host={tmp_path.as_posix()}"
    [line] = other.run("serve", fails=True, DATABASE_URL=url).splitlines()
    assert "Cannot use the database" in line


@pytest.mark.parametrize("first", ["127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("second", ["127.0.0.1", "0.0.0.0"])
def test_a_port_in_use_is_refused_even_where_the_system_would_share_it(first, second):
    [listener] = listening_sockets(first, 0)
    with listener, pytest.raises(OSError, match="another window"):
        listening_sockets(second, listener.getsockname()[1])


def test_a_second_server_on_one_port_gives_one_line(other):
    with socket.create_server(("127.0.0.1", 0)) as first:
        port = str(first.getsockname()[1])
        [line] = other.run("serve", "--port", port, fails=True).splitlines()
    assert f"port {port}: it is in use" in line


def test_help_lists_the_product_s_commands_alone(other):
    overview = other.run("--help")
    assert "import_corpus" in overview and "squashmigrations" not in overview


def test_a_class_is_told_the_addresses_that_reach_this_computer(db, monkeypatch):
    addresses = ["127.0.0.1", "169.254.3.4", "192.168.1.20"]
    cards = {a: [SimpleNamespace(family=socket.AF_INET, address=a)] for a in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: cards)
    for_others = greeting("0.0.0.0", 8000).partition("Others")[2].partition("Create")[0]
    assert [a for a in addresses if f"http://{a}:8000/" in for_others] == ["192.168.1.20"]
    assert "192.168.1.20" in names_of("0.0.0.0")
    assert "192.168.1.20" not in greeting("127.0.0.1", 8000) + str(names_of("127.0.0.1"))
