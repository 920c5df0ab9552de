"""The `langgeh` command, which `manage.py` also runs."""

import gc
import io
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "langgeh.settings")
    # Windows would pipe text in its code page, which lacks characters such as 𪜶.
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding)
    # Training holds millions of small lists, which the default would rescan again and again.
    gc.set_threshold(100_000, 50, 100)
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
