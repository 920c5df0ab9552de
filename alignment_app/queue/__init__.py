"""Sharing out the work: what waits for whom, who has claimed it, and what comes next."""

from alignment_app.queue.assignments import assign
from alignment_app.queue.claims import open_pair, skip
from alignment_app.queue.order import Order, Queue
from alignment_app.queue.tasks import inbox_of, waiting_for
from corpus_app.pairs.states import Task

__all__ = ["Order", "Queue", "Task", "assign", "inbox_of", "open_pair", "skip", "waiting_for"]
