"""The form in which every trained model is stored: named arrays, and JSON. Never a pickle."""

import json
import zipfile
from dataclasses import is_dataclass
from typing import IO, Any, Self, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]

# Shuffling smaller arrays would save little.
_FEWEST_BYTES_TO_SHUFFLE = 2**16
_BEFORE_TYPE = " as "


class Storable:
    """Base of a dataclass that is stored field by field, as its annotations direct.

    A field is an array; a dataclass or named tuple of such fields; a `tuple[X, ...]` of them; or
    else JSON, whose tuples come back as lists.
    """

    def to_arrays(self) -> Arrays:
        return _flatten(self, type(self), "model")

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return _restore(arrays, cls, "model")  # type: ignore[no-any-return]


def write_arrays(file: IO[bytes], arrays: Arrays) -> None:
    """As a compressed npz file. A large array of numbers is first shuffled, as in HDF5.

    That is, the first bytes of all its numbers go together, then the second, and so on. High bytes
    vary little, so they compress far better.
    """
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, array in arrays.items():
            if array.nbytes >= _FEWEST_BYTES_TO_SHUFFLE and array.dtype.kind in "iuf":
                name += _BEFORE_TYPE + array.dtype.name
                by_number = np.ascontiguousarray(array)[..., None].view(np.uint8)
                array = np.ascontiguousarray(np.moveaxis(by_number, -1, 0))
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_arrays(file: IO[bytes]) -> Arrays:
    arrays = {}
    with np.load(file, allow_pickle=False) as stored:
        for key, array in stored.items():
            name, _, kind = key.partition(_BEFORE_TYPE)
            arrays[name] = np.stack(array, axis=-1).view(kind)[..., 0] if kind else array
    return arrays


def _flatten(value: Any, kind: Any, name: str) -> Arrays:
    if isinstance(value, np.ndarray):
        return {name: value}
    if get_origin(kind) is tuple:
        parts = [_flatten(item, get_args(kind)[0], f"{name}.{n}") for n, item in enumerate(value)]
        parts.append(_flatten(len(value), int, f"{name}.length"))
    elif is_dataclass(kind) or hasattr(kind, "_fields"):
        fields = get_type_hints(kind).items()
        parts = [_flatten(getattr(value, key), inner, f"{name}.{key}") for key, inner in fields]
    else:
        encoded = json.dumps(value, ensure_ascii=False).encode()
        return {f"{name}.json": np.frombuffer(encoded, np.uint8)}
    return {key: array for part in parts for key, array in part.items()}


def _restore(arrays: Arrays, kind: Any, name: str) -> Any:
    if get_origin(kind) is tuple:
        items = range(_restore(arrays, int, f"{name}.length"))
        return tuple(_restore(arrays, get_args(kind)[0], f"{name}.{n}") for n in items)
    if hasattr(kind, "_fields") or is_dataclass(kind):
        fields = get_type_hints(kind).items()
        return kind(*(_restore(arrays, inner, f"{name}.{key}") for key, inner in fields))
    return arrays[name] if name in arrays else json.loads(arrays[f"{name}.json"].tobytes())
