"""Confinement on Linux, where Landlock guards the files and a seccomp filter the rest."""

import os
from collections.abc import Iterable
from errno import EACCES, ENOSYS
from pathlib import Path

from py_landlock import AccessFs, Landlock
from pyseccomp import ALLOW, ERRNO, MASKED_EQ, NE, Arg, SyscallFilter

READING = AccessFs.READ_FILE | AccessFs.EXECUTE
WRITING = AccessFs.READ_FILE | AccessFs.WRITE_FILE | AccessFs.TRUNCATE
CHANGING = AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
GUARDS_TRUNCATION, GUARDS_SIGNALS = 3, 6
"""The versions of Landlock that came with Linux 6.2 and 6.12."""

REFUSED_CALLS = ("socket", "io_uring_setup", "keyctl", "request_key", "add_key")
"""The system calls that reach the network, or the user's keys in the kernel."""
FCHMODAT2, SETXATTRAT = 452, 463
"""Calls that an older libseccomp cannot name. They have these numbers on x86-64 and on Arm."""
MISSING_CALLS = ("openat2", "open_by_handle_at", *range(SETXATTRAT, 512))
"""The rare ways to open a file, and all the calls that are new since Linux 6.13.

A library that is told that they do not exist falls back on older ones.
"""
IGNORED_CALLS = (
    *("chmod", "fchmod", "fchmodat", FCHMODAT2, "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "utimensat", "futimesat", "setxattr", "lsetxattr", "fsetxattr"),
    *("removexattr", "lremovexattr", "fremovexattr"),
)
"""The ways to change a file's mode, owner or times, which Landlock does not guard.

They do nothing and report success, since copying a file of one's own uses them.
"""
SIGNALS = ("kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_send_signal")
SIGNALS_BY_A_FILE = (("fcntl", 8), ("fcntl", 15), ("ioctl", 0x8901), ("ioctl", 0x8902))
"""F_SETOWN, F_SETOWN_EX, FIOSETOWN and SIOCSPGRP, which name a process for a file to signal."""
DATAGRAMS = 0b10
"""The bit that SOCK_DGRAM and SOCK_RAW share.

Pairs of such sockets are refused, since either end could send to any socket on this machine.
"""


def confine_this_thread(own: Path, readable: Iterable[Path]) -> None:
    """Confine this thread and all that it starts. Nothing can undo that."""
    files = Landlock(strict=False).add_path_rule(os.devnull, access=WRITING)
    files.add_path_rule(own, access=WRITING | CHANGING | AccessFs.READ_DIR | AccessFs.REFER)
    for path in readable:
        files.add_path_rule(path, access=READING | AccessFs.READ_DIR if path.is_dir() else READING)
    files.apply()

    calls, refuse = SyscallFilter(ALLOW), ERRNO(EACCES)
    for error, names in ((EACCES, REFUSED_CALLS), (ENOSYS, MISSING_CALLS), (0, IGNORED_CALLS)):
        for name in names:
            calls.add_rule(ERRNO(error), name)
    calls.add_rule(refuse, "socketpair", Arg(1, MASKED_EQ, DATAGRAMS, DATAGRAMS))
    calls.add_rule(refuse, "prlimit64", Arg(0, NE, 0))  # A lower limit would end another process.
    if files.abi_version < GUARDS_TRUNCATION:
        calls.add_rule(refuse, "truncate")
        for mode in (os.O_RDONLY, os.O_ACCMODE):  # Neither asks for the right to write.
            flags = MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, mode | os.O_TRUNC
            calls.add_rule(refuse, "open", Arg(1, *flags))
            calls.add_rule(refuse, "openat", Arg(2, *flags))
    if files.abi_version < GUARDS_SIGNALS:
        for name in SIGNALS:
            calls.add_rule(refuse, name)
        for name, request in SIGNALS_BY_A_FILE:  # The kernel reads only the request's low half.
            calls.add_rule(refuse, name, Arg(1, MASKED_EQ, 0xFFFFFFFF, request))
    calls.load()
