"""Waking the worker. What is due is in the database, so a lost wake-up costs only the wait for beat's next sweep."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)
# A thread of its own, so that a slow or dead broker never delays a request.
_sender = ThreadPoolExecutor(1)
_queued: set[str] = set()


def wake(task: str) -> None:
    """Ask for `task` once the present transaction commits."""

    def queue() -> None:
        if task not in _queued:
            _queued.add(task)
            _sender.submit(_send, task)

    transaction.on_commit(queue, robust=True)


def _send(task: str) -> None:
    _queued.discard(task)
    try:
        with current_app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            current_app.send_task(task, connection=connection, retry=False, ignore_result=True)
    except Exception as error:
        logger.warning("The worker could not be woken for %s: %s", task, error)
