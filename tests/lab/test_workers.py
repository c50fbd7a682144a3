import itertools
import math
import operator
import os
import time

import pytest

from board.lab.workers import AHEAD, BackgroundJob, Stopped, Workers
from board.table.errors import BadInput


def test_results_keep_their_order_and_tasks_are_drawn_only_a_few_ahead():
    tasks = itertools.count()
    with Workers(2) as workers:
        results = list(itertools.islice(workers.map(operator.neg, tasks), 50))
    assert results == [-number for number in range(50)]
    assert next(tasks) <= 50 + 2 * AHEAD


def test_a_killed_worker_stops_the_work_with_a_reason():
    with Workers(1, always_spawn=True) as workers, pytest.raises(Stopped, match="killed"):
        list(workers.map(os._exit, [1]))


def test_a_stopped_errand_keeps_what_it_had():
    job = BackgroundJob(lambda workers: workers.map(math.factorial, itertools.cycle([5])), jobs=1)
    while job.latest is None and job.running:
        time.sleep(0.01)
    job.stop()
    job.wait()
    assert (job.latest, job.error, job.running) == (120, "", False)


def test_an_errand_reports_bad_input_in_words():
    def refuse(workers):
        raise BadInput("No room.")

    job = BackgroundJob(refuse, jobs=1)
    job.wait()
    assert job.error == "No room."
