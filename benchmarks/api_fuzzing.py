"""Schemathesis against the real server, on the sample corpus in a throwaway data folder.

python -m benchmarks.api_fuzzing SCHEMATHESIS [its options]
scripts/with-postgres python -m benchmarks.api_fuzzing SCHEMATHESIS

SCHEMATHESIS is its command, installed in an environment of its own.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks.server import studio

_CONFIGURATION = Path(__file__).resolve().with_suffix(".toml")
_CHECKS = [
    *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
    *("response_schema_conformance", "ignored_auth"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("schemathesis")
    parser.add_argument("options", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()

    with studio() as ours, ours.serving():
        token = ours.add_member("fuzzer", "sample")
        ours.run("train_translator", "--corpus", "sample")
        # This also keeps the sample from being withdrawn, which would leave nothing to test on.
        ours.run("make_release", "--corpus", "sample", "--name", "1", "-o", ours.folder / "1.zip")
        command = [
            *(arguments.schemathesis, "--config-file", _CONFIGURATION, "run"),
            *(f"{ours.url}/api/schema/", "--header", f"Authorization: Token {token}"),
            *("--checks", ",".join(_CHECKS), *arguments.options),
        ]
        if failed := subprocess.run(command, cwd=ours.folder).returncode:
            print((ours.folder / "serve.log").read_text(encoding="utf-8"), file=sys.stderr)
    sys.exit(failed)


if __name__ == "__main__":
    main()
