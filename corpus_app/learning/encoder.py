"""A pretrained text encoder, which gives each unit of a sentence a vector in its context.

It needs the `encoder` extra. Only this and the parser import torch.
"""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from corpus_app.text.errors import InputError
from corpus_app.text.units import is_han

# (units, dimensions). Only a row's direction has meaning. A unit that the encoder drops has zeros.
Vectors = NDArray[np.int8]

# A longer sentence is read in parts, since encoders take at most 512 tokens.
_UNITS_A_PART, _TOKENS_A_PART = 200, 512
_UNITS_A_BATCH = 1024
_SENTENCES_AT_A_TIME = 2000


def is_installed() -> bool:
    return bool(find_spec("torch") and find_spec("transformers"))


def has_bfloat16() -> bool:
    """It is three times as fast where the processor has it, and far slower where it does not."""
    import torch

    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def normalized(vectors: Vectors) -> NDArray[np.float32]:
    """Rows of length 1, whose dot products are cosines."""
    rows = vectors.astype(np.float32)
    rows /= np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1)
    return rows


class Encoder:
    def __init__(self, name: str) -> None:
        """`name` is a model on the Hugging Face hub, or a folder."""
        if not is_installed():
            raise InputError('An encoder needs more libraries: run pip install ".[encoder]"')
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
            # The top layers serve the task of pretraining. Those under them align words better
            # (Dou and Neubig 2021), and cost less.
            config.num_hidden_layers = max(1, config.num_hidden_layers * 2 // 3)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            self._model = transformers.AutoModel.from_pretrained(
                name, config=config, dtype=torch.bfloat16 if has_bfloat16() else torch.float32
            )
        except (OSError, ValueError) as error:
            raise InputError(
                "The encoder “%(name)s” could not be loaded: %(reason)s",
                name=name,
                reason=str(error).partition("\n")[0],
            ) from error
        self.dimensions: int = config.hidden_size

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]:
        """Each sentence is a list of units."""
        found = [np.zeros((len(units), self.dimensions), np.int8) for units in sentences]
        parts = [
            (units[start : start + _UNITS_A_PART], vectors[start : start + _UNITS_A_PART])
            for units, vectors in zip(sentences, found, strict=True)
            for start in range(0, len(units), _UNITS_A_PART)
        ]
        # Parts of like length need little padding.
        parts.sort(key=lambda part: len(part[0]))
        while parts:
            size = _UNITS_A_BATCH // len(parts[-1][0])
            batch = parts[-size:]
            del parts[-size:]
            encoded = self._encode_batch([units for units, _ in batch])
            for (_, vectors), sums in zip(batch, encoded, strict=True):
                vectors[:] = np.rint(sums * 127 / (np.abs(sums).max(1, keepdims=True) + 1e-9))
        return found

    def summarize(self, sentences: Sequence[Sequence[str]]) -> NDArray[np.float32]:
        """(sentences, dimensions): the mean of each sentence's units."""
        found = np.zeros((len(sentences), self.dimensions), np.float32)
        for start in range(0, len(sentences), _SENTENCES_AT_A_TIME):
            own = self.encode(sentences[start : start + _SENTENCES_AT_A_TIME])
            for number, vectors in enumerate(own, start):
                found[number] = normalized(vectors).sum(0) / max(len(vectors), 1)
        return found

    def _encode_batch(self, parts: list[Sequence[str]]) -> Iterator[NDArray[np.float32]]:
        """For each part, the sum of each unit's tokens' vectors: (units, dimensions)."""
        import torch

        written = [_written(units) for units in parts]
        tokens = self._tokenizer(
            ["".join(pieces) for pieces in written],
            padding=True,
            truncation=True,
            max_length=_TOKENS_A_PART,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        offsets = tokens.pop("offset_mapping").numpy()
        with torch.inference_mode():
            states = self._model(**tokens).last_hidden_state.float().numpy()
        for pieces, own_offsets, own_states in zip(written, offsets, states, strict=True):
            bounds = np.array([0, *accumulate(map(len, pieces))])[:, None]
            # Special tokens and padding span no characters, so they overlap no unit.
            overlaps = (own_offsets[:, 0] < bounds[1:]) & (own_offsets[:, 1] > bounds[:-1])
            yield overlaps.astype(np.float32) @ own_states


def _written(units: Sequence[str]) -> list[str]:
    """The units as encoders met them in pretraining: with a space before each but within Han."""
    rest = (b if is_han(a) or is_han(b) else f" {b}" for a, b in pairwise(units))
    return [units[0], *rest]
