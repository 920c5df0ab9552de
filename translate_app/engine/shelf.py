"""A dictionary kept in arrays, whose values are parsed only when they are asked for.

As Python objects, a large corpus's sentences and entries take ten times the memory, and seconds
to load.
"""

import json
from array import array
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any, NamedTuple

import numpy as np

from translate_app.engine.ragged import Ints

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Shelf(NamedTuple):
    # A sorted code for each key.
    codes: Ints
    # (keys, 2): where the key's value starts and ends in `content`, which is JSON in UTF-8.
    spans: Ints
    content: Ints

    @classmethod
    def of(cls, items: Iterable[tuple[Iterable[str], object]]) -> "Shelf":
        """Each value comes with all its keys. Of two values for one key, the later stands."""
        rows, content = array("q"), bytearray()
        for keys, value in items:
            start = len(content)
            content += _encode(value).encode()
            for key in keys:
                rows.extend((_code(key), start, len(content)))
        latest_first = np.array(rows).reshape(-1, 3)[::-1]
        codes, places = np.unique(latest_first[:, 0], return_index=True)
        spans = latest_first[places, 1:].astype(np.uint32)
        return cls(codes, spans, np.frombuffer(content, np.uint8))

    def has(self, key: str) -> bool:
        return self._place(key) is not None

    def get(self, key: str) -> Any:
        """None if the key has no value."""
        place = self._place(key)
        if place is None:
            return None
        start, end = self.spans[place].tolist()
        return json.loads(self.content[start:end].tobytes().decode())

    def _place(self, key: str) -> int | None:
        code = _code(key)
        place = int(self.codes.searchsorted(code))
        return place if place < len(self.codes) and self.codes[place] == code else None


def _code(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), signed=True)
