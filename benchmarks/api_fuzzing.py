"""Schemathesis against the real server, on the sample corpus in a throwaway data folder.

python -m benchmarks.api_fuzzing SCHEMATHESIS [its options]
scripts/with-postgres python -m benchmarks.api_fuzzing SCHEMATHESIS

SCHEMATHESIS is the path of its command, installed in an environment of its own.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import requests

from benchmarks.server import studio

_CONFIGURATION = Path(__file__).resolve().with_suffix(".toml")
_CHECKS = [
    *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
    *("response_schema_conformance", "ignored_auth"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemathesis", type=Path)
    parser.add_argument("options", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()

    with studio() as ours, ours.serving():
        token = ours.add_member("fuzzer", "sample")
        ours.add_member("student", "sample", "annotator")
        ours.run("train_translator", "--corpus", "sample")
        ours.run("make_release", "--corpus", "sample", "--name", "1", "-o", ours.folder / "1.zip")
        # Once it has been worked on, the sample cannot be withdrawn halfway through the run.
        requests.post(
            f"{ours.url}/api/pairs/9/flag/",
            json={"version": 0},
            headers={"Authorization": f"Token {token}"},
        ).raise_for_status()
        command = [
            *(arguments.schemathesis.absolute(), "--config-file", _CONFIGURATION, "run"),
            *(f"{ours.url}/api/schema/", "--header", f"Authorization: Token {token}"),
            *("--checks", ",".join(_CHECKS), *arguments.options),
        ]
        if failed := subprocess.run(command, cwd=ours.folder).returncode:
            print((ours.folder / "serve.log").read_text(encoding="utf-8"), file=sys.stderr)
    sys.exit(failed)


if __name__ == "__main__":
    main()
