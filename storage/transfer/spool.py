"""The limit on a file to import, and making a file of a pipe."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from storage.errors import BadFileError

LARGEST_FILE_MB = 100


@contextmanager
def spooled(stream: BinaryIO) -> Iterator[Path]:
    """A pipe's content as a file, since an import reads it more than once."""
    with TemporaryDirectory(prefix="catsgame-") as folder:
        path = Path(folder, "import.csv")
        with path.open("wb") as file:
            while chunk := stream.read(1 << 20):
                file.write(chunk)
                check_size(file.tell())
        yield path


def check_size(size: int) -> None:
    if size > LARGEST_FILE_MB * 1_000_000:
        raise BadFileError(f"it is over the limit of {LARGEST_FILE_MB} MB; import it in parts")
