"""Sharing out the work: what waits for whom, who has claimed it, and what comes next."""

from alignment_app.queue.claims import open_pair, skip
from alignment_app.queue.order import Order, Queue
from alignment_app.queue.tasks import INBOX_TASKS, Task, waiting_for

__all__ = ["INBOX_TASKS", "Order", "Queue", "Task", "open_pair", "skip", "waiting_for"]
