"""What differs on other systems, as far as it can be tried here."""

import os
import subprocess
import sys

import psutil

from tui.classroom.programs import processes


def test_an_older_process_that_names_a_reused_id_as_its_parent_is_left_alone(monkeypatch):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as program:
        older = os.getpid()
        monkeypatch.setattr(psutil, "_ppid_map", lambda: {older: program.pid})
        assert [each.pid for each in processes._with_descendants(program.pid)] == [program.pid]
        program.kill()


def test_a_process_that_waits_is_told_by_its_cpu_time_and_not_by_its_status(monkeypatch):
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    monkeypatch.setattr(processes, "cpu_seconds", lambda _: 0.1)
    times = iter([0, 0, 1, 6])
    monkeypatch.setattr(processes, "monotonic", lambda: next(times))
    stopwatch = processes.Stopwatch(os.getpid())
    assert [stopwatch.has_had(5), stopwatch.has_had(5)] == [False, True]


def test_there_are_no_more_workers_than_windows_allows(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(128))
    assert processes.usable_cores() == 61
