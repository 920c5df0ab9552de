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

from corpus_app.learning.arrays import Ints

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class PackedDict(NamedTuple):
    hashes: Ints  # (keys,) sorted
    spans: Ints  # (keys, 2) where each key's value starts and ends in `content`
    content: Ints  # JSON, as UTF-8 bytes

    @classmethod
    def of(cls, items: Iterable[tuple[Iterable[str], object]]) -> "PackedDict":
        """Each value comes with all its keys. Of two values for one key, the later stands."""
        rows, content = array("q"), bytearray()
        for keys, value in items:
            start = len(content)
            content += _encode(value).encode()
            for key in keys:
                rows.extend((_hash(key), start, len(content)))
        latest_first = np.array(rows).reshape(-1, 3)[::-1]
        hashes, indices = np.unique(latest_first[:, 0], return_index=True)
        spans = latest_first[indices, 1:].astype(np.uint32)
        return cls(hashes, spans, np.frombuffer(content, np.uint8))

    def has(self, key: str) -> bool:
        return self._span(key) is not None

    def get(self, key: str) -> Any:
        """None if the key has no value."""
        span = self._span(key)
        return None if span is None else json.loads(self.content[span].tobytes().decode())

    def _span(self, key: str) -> slice | None:
        wanted = _hash(key)
        index = int(self.hashes.searchsorted(wanted))
        is_there = index < len(self.hashes) and self.hashes[index] == wanted
        return slice(*self.spans[index].tolist()) if is_there else None


def _hash(key: str) -> int:
    return int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), signed=True)
