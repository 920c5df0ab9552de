"""The `langgeh` command, which `manage.py` also runs."""

import gc
import io
import os
import sys
import textwrap

import django
from django.core import management
from django.core.exceptions import ImproperlyConfigured

from langgeh import __version__


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "langgeh.settings")
    # The models' matrices are small. More threads only spin, and take the cores from other work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Windows would pipe text in its code page, which lacks characters such as 𪜶.
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding)
    # Training holds millions of small lists, which the default would rescan again and again.
    gc.set_threshold(100_000, 50, 100)
    try:
        django.setup()
        if sys.argv[1:] in ([], ["help"], ["-h"], ["--help"]):
            print(_overview())
        elif sys.argv[1:] in (["version"], ["--version"]):
            print(f"LangGeh Studio {__version__}")
        else:
            management.execute_from_command_line([_program(), *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _program() -> str:
    return "manage.py" if sys.argv[0].endswith("manage.py") else "langgeh"


def _overview() -> str:
    lines = [
        "LangGeh Studio builds phrase-aligned Taiwanese–Mandarin corpora.",
        f"To begin, run `{_program()} serve` and open the link that it prints.",
        "",
    ]
    for name, app in sorted(management.get_commands().items()):
        if app == "langgeh" or str(app).endswith("_app"):
            summary = management.load_command_class(app, name).help
            first = f"  {name:<19}"
            lines += textwrap.wrap(summary, 79, initial_indent=first, subsequent_indent=" " * 21)
    lines += [
        "",
        f"`{_program()} COMMAND --help` gives a command's options.",
        "Django's own commands work too, such as changepassword and check.",
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    main()
