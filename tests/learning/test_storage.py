from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

import numpy as np
import pytest

from corpus_app.learning.arrays import Floats
from corpus_app.learning.storage import Storable, read_arrays, write_arrays


class Layer(NamedTuple):
    weights: Floats
    name: str


@dataclass
class Model(Storable):
    layers: tuple[Layer, ...]
    unused: tuple[Layer, ...]
    counts: dict[str, list[int]]


MODEL = Model((Layer(np.eye(2, dtype=np.float16), "甲"), Layer(np.ones(0), "")), (), {"𪜶": [1]})


def test_a_model_comes_back_from_a_file_without_pickles():
    file = BytesIO()
    write_arrays(file, MODEL.to_arrays())
    file.seek(0)
    loaded = Model.from_arrays(read_arrays(file))
    np.testing.assert_equal(vars(loaded), vars(MODEL))
    assert [layer.name for layer in loaded.layers] == ["甲", ""]
    assert loaded.layers[0].weights.dtype == np.float16


@pytest.mark.parametrize("kind", ["uint8", "int32", "int64", "float16", "float32", "bool"])
def test_a_large_array_is_stored_smaller_and_comes_back_exactly(kind):
    array, file = (np.arange(210_000) % 9973).astype(kind).reshape(3, 7, -1).T, BytesIO()
    write_arrays(file, {"large": array})
    assert file.tell() < array.nbytes / 3
    file.seek(0)
    np.testing.assert_array_equal(read_arrays(file)["large"], array, strict=True)


@pytest.mark.parametrize("lost", MODEL.to_arrays())
def test_a_missing_array_is_an_error(lost):
    with pytest.raises(KeyError):
        Model.from_arrays({name: a for name, a in MODEL.to_arrays().items() if name != lost})
