"""Two real processes on loopback, through a relay: `make bench-online`."""

import re
import signal
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.report import duration, show
from benchmarks.stopwatch import settle, time_until
from tests.far_friends import play_through
from tests.relay import Relay
from tests.terminal import Terminal

GAMES = 200


def on_screen(folder: Path) -> None:
    hosting = "host", "--bind", "127.0.0.1", "--port", "0", "--player", "Ann"
    with Relay() as relay, Terminal(*hosting, "--db", folder / "x.db") as x:
        x.wait_until(lambda text: re.search(r"/\w{4}-\w{4}", text))
        invitation = re.search(r"catsgame join (\S+)", x.text)[1]
        joining = "join", "--player", "Bob", "--db", folder / "o.db"
        with Terminal(*joining, relay.lead_to(invitation)) as o:
            x.wait_for("Your move")
            times, host = [], x
            for _ in range(10):
                for mover, watcher, key in zip((x, o) * 3, (o, x) * 3, "14253", strict=False):
                    settle(mover), settle(watcher)
                    started = perf_counter()
                    mover.press(key)
                    times.append(
                        time_until(watcher, "wins" if key == "3" else "played", since=started)
                    )
                x.press("\r")
                time_until(o, "Your move", "\r")
                x, o = o, x
            slow = quantiles(times, n=20)[-1]
            figure = f"{duration(slow)}; median {duration(median(times))}"
            show("Key to the other screen, 95th percentile", figure, "100 ms", slow < 0.1)
        time_until(host, "is away")
        # The relay would answer the host's pings itself, so this link is direct.
        with Terminal(*joining, invitation) as guest:
            time_until(host, "is here")
            guest.process.kill(signal.SIGSTOP)
            noticed = time_until(host, "is away")
            show("A friend who vanishes is noticed", duration(noticed), "15 s", noticed < 15)


def main() -> None:
    with TemporaryDirectory() as folder:
        on_screen(Path(folder))
        with Relay(2, delay=0.01, cuts=0.02, repeats=0.1, alterations=0.02) as relay:
            games, kills = play_through(relay, Path(folder), GAMES, seed=2)
    show(f"Games that end the same, with {kills} kills", str(games), str(GAMES), games >= GAMES)


if __name__ == "__main__":
    main()
