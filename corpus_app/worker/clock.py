"""Ending the waits that a clock set back would stretch by as much as it was moved."""

from datetime import timedelta

from axes.models import AccessAttempt
from django.utils import timezone
from django_tasks import TaskResultStatus
from django_tasks_db.models import DBTaskResult

# Leaves alone what another process writes while this one looks.
_MARGIN = timedelta(seconds=5)


def mend_times_in_the_future() -> None:
    """Only a clock that has since been set back can have written them."""
    now = timezone.now()
    future = now + _MARGIN
    jobs = DBTaskResult.objects.filter(status=TaskResultStatus.READY, enqueued_at__gt=future)
    # Asked first, because an update takes SQLite's write lock even if it changes nothing.
    if jobs.exists():
        jobs.update(enqueued_at=now, run_after=now)
    if (failed_logins := AccessAttempt.objects.filter(attempt_time__gt=future)).exists():
        failed_logins.update(attempt_time=now)
