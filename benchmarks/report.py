"""One line of results: what was measured, the figure, the target, and whether it was met."""


def show(work: str, figure: str, target: str = "", met: bool | None = None) -> None:
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{work:<44} {figure:<44} {target:<16} {verdict}".rstrip(), flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"
