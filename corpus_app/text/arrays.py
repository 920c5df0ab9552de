"""The form in which every trained model is stored: named arrays, and JSON. Never a pickle."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def pack_json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), dtype=np.uint8)


def unpack_json(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())
