"""Sheets as CSV: the tables one below another."""

import csv
import io
from collections.abc import Sequence

from sheets.exports.pages import Options, Page, data_of
from sheets.files.spreadsheet.cells import guarded
from sheets.files.spreadsheet.tables import tables_of


def render(pages: Sequence[Page], options: Options) -> str:
    file = io.StringIO()
    writer = csv.writer(file)
    for index, table in enumerate(tables_of(*data_of(pages, options))):
        if index:
            writer.writerow(())
        for row in (table.headings, *table.rows):
            writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)
    return "\ufeff" + file.getvalue()  # Without the mark, Excel does not read it as UTF-8.
