"""The export formats that a test may run many times."""

from sheets.exports.formats import FORMATS

QUICK_FORMATS = {name: form for name, form in FORMATS.items() if name not in ("pdf", "xlsx")}
