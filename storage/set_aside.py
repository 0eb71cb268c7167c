"""Games that could not be saved by the exit, kept in a small file for the next run to take in."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from platformdirs import user_state_path
from sqlalchemy import insert

from storage.database import Database
from storage.errors import StorageError
from storage.files import APP_NAME, written_whole
from storage.rows import checked_text, new_id, read_match, spell_moves, with_result
from storage.saving import Draft, save
from storage.schema import YEARS, recovered


class SetAside:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keep(self, drafts: Iterable[Draft]) -> Path | None:
        """Write the drafts to a new file. None if no folder will take it."""
        text = json.dumps([_to_json(draft) for draft in drafts])
        for folder, prefix in self._places():
            path = folder / f"{prefix}{new_id()}.json"
            with suppress(OSError, StorageError):
                folder.mkdir(parents=True, exist_ok=True)
                with written_whole(path) as file:
                    file.write(text)
                return path
        return None

    def take_in(self) -> list[str]:
        """Commit what earlier runs set aside, and give a complaint for each file left alone."""
        complaints = []
        for path in self.files():
            try:
                drafts = [_from_json(fields) for fields in json.loads(path.read_bytes())]
            except FileNotFoundError:
                continue  # Another copy has taken it.
            except (OSError, ValueError, LookupError, TypeError, RecursionError) as error:
                cause = error if isinstance(error, ValueError) else "it is not a list of games"
                complaints.append(f"{str(path)!r} cannot be read, and was left alone: {cause}")
                continue
            note = insert(recovered).values(file_name=path.name).prefix_with("OR IGNORE")
            with self._database.writing() as connection:
                if connection.execute(note).rowcount:
                    for draft in drafts:
                        save(connection, draft, owner=None)
            with suppress(OSError):
                path.unlink()
        return complaints

    def _places(self) -> Iterator[tuple[Path, str]]:
        """Folders to try, each with the start of the file names that belong to this database."""
        path = self._database.path
        yield path.parent, f"{path.name}.unsaved-"
        tag = sha256(bytes(path)).hexdigest()[:16]
        yield user_state_path(APP_NAME, appauthor=False), f"{tag}.unsaved-"

    def files(self) -> list[Path]:
        files = []
        for folder, prefix in self._places():
            with suppress(OSError):
                files += [path for path in folder.iterdir() if path.name.startswith(prefix)]
        return files


def _to_json(draft: Draft) -> dict[str, Any]:
    """A stored format like any other: every later release must be able to read it."""
    match = draft.match
    return {
        "id": draft.id,
        "started_at": draft.started_at.isoformat(),
        "match": [match.board.name, match.x.word, match.o.word, spell_moves(match), match.assisted],
        "names": [match.x.persons_name, match.o.persons_name],
        "result": match.result,
        "saved_moves": draft.saved_moves,
        "left": draft.left,
    }


def _from_json(fields: dict[str, Any]) -> Draft:
    started_at = datetime.fromisoformat(fields["started_at"])
    if started_at.year not in YEARS:
        raise ValueError(f"a game is from the year {started_at.year}")
    match = with_result(
        read_match(*fields["match"], *fields.get("names", ())), fields.get("result")
    )
    game_id = checked_text(fields["id"], "the id")
    return Draft(game_id, started_at, match, fields["saved_moves"], bool(fields["left"]))
