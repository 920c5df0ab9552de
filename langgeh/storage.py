import shutil
from pathlib import Path
from typing import IO

from django.core.files.storage import FileSystemStorage

from corpus_app.db.files import delete_when_possible, written_whole


class WholeFileStorage(FileSystemStorage):
    """A file is on the disk before a row can name it, and a failed write leaves nothing."""

    def _save(self, name: str, content: IO[bytes]) -> str:
        path = Path(self.path(name))
        path.parent.mkdir(parents=True, exist_ok=True)
        content.seek(0)
        with written_whole(path) as draft, draft.open("wb") as file:
            shutil.copyfileobj(content, file)
        return name

    def delete(self, name: str) -> None:
        delete_when_possible(Path(self.path(name)))
