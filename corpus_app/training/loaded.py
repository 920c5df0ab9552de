"""The trained models that this process has in memory, of every kind and within one budget."""

import gc
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from corpus_app.learning.heap import trim_heap

# By the size of the models' arrays, which is close to what they take in memory.
MAX_BYTES = 250 * 2**20
# However large their models are. Otherwise two classes at work would reload them by turns.
_CORPORA_ALWAYS_KEPT = 2
# Letting go of less, as of the layer of recent work, is not worth a garbage collection.
_WORTH_COLLECTING = 8 * 2**20

Model = TypeVar("Model")


@dataclass
class _Slot:
    file_name: str
    size: int = 0
    model: Any = None
    # Of its own, so that reading a large model holds up only those who need it.
    loading: threading.Lock = field(default_factory=threading.Lock)


# By corpus, the most recently used last, and then by kind.
_slots: OrderedDict[int, dict[str, _Slot]] = OrderedDict()
_changing = threading.Lock()


def get(corpus_id: int, kind: str, file_name: str, read: Callable[[], tuple[Model, int]]) -> Model:
    """`read` gives the model and its size, and is called unless that file's model is at hand."""
    with _changing:
        kinds = _slots.setdefault(corpus_id, {})
        _slots.move_to_end(corpus_id)
        slot, replaced = kinds.get(kind), 0
        if slot is None or slot.file_name != file_name:
            replaced = slot.size if slot else 0
            slot = kinds[kind] = _Slot(file_name)
    with slot.loading:
        if slot.model is None:
            slot.model, slot.size = read()
            if replaced + _make_room() >= _WORTH_COLLECTING:
                # Finished requests leave cycles that hold the model, and are seldom collected.
                gc.collect()
                trim_heap()
        model: Model = slot.model
        return model


def drop(corpus_id: int, kind: str) -> None:
    with _changing:
        _slots.get(corpus_id, {}).pop(kind, None)


def _make_room() -> int:
    """Gives how many bytes it let go of."""
    with _changing:
        sizes = [sum(slot.size for slot in kinds.values()) for kinds in _slots.values()]
        freed = 0
        while len(sizes) > _CORPORA_ALWAYS_KEPT and sum(sizes) > MAX_BYTES:
            _slots.popitem(last=False)
            freed += sizes.pop(0)
        return freed
