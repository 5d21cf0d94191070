"""Which tests each mutant has met, kept on disk so that a run goes on from the last one."""

import sqlite3
from collections.abc import Iterable

_TABLES = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS kills (mutant TEXT PRIMARY KEY, test TEXT);
    CREATE TABLE IF NOT EXISTS passes (mutant TEXT PRIMARY KEY, tests TEXT);
    CREATE TABLE IF NOT EXISTS probes (mutant TEXT PRIMARY KEY, state TEXT);
"""


class Record:
    def __init__(self, path: str) -> None:
        self._db = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._db.executescript(_TABLES)

    def killers(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT mutant, test FROM kills"))

    def passed(self, mutant: str) -> set[str]:
        row = self._db.execute("SELECT tests FROM passes WHERE mutant = ?", [mutant]).fetchone()
        return set(row[0].split()) if row else set()

    def probed(self) -> dict[str, str | None]:
        """What each mutant changed when it was last probed."""
        return dict(self._db.execute("SELECT mutant, state FROM probes"))

    def add_probe(self, mutant: str, state: str | None) -> None:
        self._db.execute("REPLACE INTO probes VALUES (?, ?)", [mutant, state])

    def add_kill(self, mutant: str, test: str) -> None:
        self._db.execute("REPLACE INTO kills VALUES (?, ?)", [mutant, test])

    def keep_only_kills_by(self, tests: Iterable[str]) -> None:
        gone = set(self.killers().values()).difference(tests)
        self._db.executemany("DELETE FROM kills WHERE test = ?", [[test] for test in gone])

    def add_passes(self, mutant: str, tests: Iterable[str]) -> None:
        tests = " ".join(self.passed(mutant).union(tests))
        self._db.execute("REPLACE INTO passes VALUES (?, ?)", [mutant, tests])
