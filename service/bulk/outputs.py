"""Writes what an audit comes to, as its chunks arrive: the results, the refunds and the report."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from service.bulk.files import STANDARD_STREAM, File
from service.bulk.history import Reading
from service.bulk.players import PlayerTotals
from service.bulk.refunds import Refund
from service.bulk.replacing import replacing
from service.bulk.report import summary_page
from service.bulk.results import csv_header, csv_line
from service.bulk.run import Audited
from service.bulk.summary import Summary
from service.config import Letterhead


class Outputs(NamedTuple):
    results: Path
    refunds: Path | None
    report: Path | None
    letterhead: Letterhead
    print: Callable[[str, bool], object]  # Takes text for standard output, and if it is a table.

    def write(self, chunks: Iterable[Audited], files: list[File], reading: Reading) -> Summary:
        """No file is replaced until all are whole. `reading` fills up as the chunks come."""
        summary = Summary()
        with ExitStack() as stack:
            page = stack.enter_context(replacing(self.report)) if self.report else None
            refunds = None
            players = PlayerTotals(stack.enter_context(closing(sqlite3.connect(""))))
            if self.refunds:
                refunds = stack.enter_context(replacing(self.refunds, for_excel=True))
                refunds.write(csv_line(Refund._fields, ","))
            write = None
            for chunk in chunks:
                write = write or self._begin(chunk.delimiter, len(files) > 1, stack)
                write("".join(chunk.results))
                summary.add(chunk.summary)
                if refunds:
                    refunds.writelines(each.as_line() for each in chunk.refunds)
                    summary.unnamed += sum(not each.player for each in chunk.refunds)
                if page:
                    players.add(chunk.refunds)
            summary.check()
            summary.reading = reading
            if page:
                page.write(summary_page(summary, files, players.most_affected(), self.letterhead))
            for file in filter(None, (page, refunds)):
                file.flush()  # A full disk must show before the first file is replaced.
        return summary

    def _begin(
        self, delimiter: str | None, with_files: bool, stack: ExitStack
    ) -> Callable[[str], object]:
        head = csv_header(delimiter, with_files=with_files)

        def printing(text: str) -> None:
            self.print(text, bool(head))

        write: Callable[[str], object] = printing
        if self.results != STANDARD_STREAM:
            write = stack.enter_context(replacing(self.results, for_excel=bool(head))).write
        write(head)
        return write
