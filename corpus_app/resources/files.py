"""Getting a resource's files, by download or from a person, and only with the right checksums."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

from corpus_app.formats.raw import File
from corpus_app.resources.catalogue import Resource
from corpus_app.text.errors import InputError

# The longest that the server may stay silent.
_TIMEOUT_SECONDS = 30


def download(resource: Resource) -> list[File]:
    # Imported here, since it is slow to import and seldom needed.
    import pooch

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS, chunk_size=2**16)
    files = []
    with tempfile.TemporaryDirectory() as folder:
        for file in resource.files:
            try:
                path = pooch.retrieve(file.url, file.sha256, file.sha256, folder, None, downloader)
            except OSError as error:
                raise _not_downloaded(file.name, error) from error
            except ValueError as error:
                raise InputError(
                    "What was downloaded is not the published %(name)s: its checksum differs."
                    " Try again, or load it from a file.",
                    name=file.name,
                ) from error
            files.append(File(file.name, Path(path).read_bytes()))
    return files


def checked(resource: Resource, given: Sequence[File]) -> list[File]:
    """The files in the resource's order. They are known by checksum, whatever they are called."""
    found = {hashlib.sha256(file.data).hexdigest(): file for file in given}
    names = ", ".join(file.name for file in resource.files)
    for sha256, file in found.items():
        if all(sha256 != wanted.sha256 for wanted in resource.files):
            raise InputError(
                "%(name)s is not the published file: its checksum differs. Download %(names)s"
                " again, and do not open and save it in another program.",
                name=file.name,
                names=names,
            )
    if missing := [file.name for file in resource.files if file.sha256 not in found]:
        raise InputError(
            "Missing: %(missing)s. Choose these together: %(names)s.",
            missing=", ".join(missing),
            names=names,
        )
    return [File(file.name, found[file.sha256].data) for file in resource.files]


def _not_downloaded(name: str, error: OSError) -> InputError:
    if (response := getattr(error, "response", None)) is not None:
        return InputError(
            "%(name)s could not be downloaded: the server answered %(status)s. Try again later, or"
            " load it from a file.",
            name=name,
            status=response.status_code,
        )
    return InputError(
        "%(name)s could not be downloaded (%(reason)s). Check the network, or load it from a file.",
        name=name,
        reason=error.strerror or type(error).__name__,
    )
