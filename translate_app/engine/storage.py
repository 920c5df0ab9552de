"""Nested named tuples as a flat set of arrays, and back."""

from typing import Any, get_type_hints

import numpy as np

from corpus_app.text.arrays import Arrays, pack_json, unpack_json


def flatten(value: Any, name: str) -> Arrays:
    """Whatever is neither an array nor a named tuple is stored as JSON."""
    if isinstance(value, np.ndarray):
        return {name: value}
    if not hasattr(value, "_fields"):
        return {f"{name}.json": pack_json(value)}
    arrays: Arrays = {}
    for field, inner in value._asdict().items():
        arrays |= flatten(inner, f"{name}.{field}")
    return arrays


def restore(kind: Any, name: str, arrays: Arrays) -> Any:
    if name in arrays:
        return arrays[name]
    if f"{name}.json" in arrays:
        return unpack_json(arrays[f"{name}.json"])
    return kind(
        *(
            restore(inner, f"{name}.{field}", arrays)
            for field, inner in get_type_hints(kind).items()
        )
    )
