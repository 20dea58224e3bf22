"""The system's reasons for refusing a file, in the user's language."""

import errno

from sheets.wording import has_wording, say


def os_cause(error: Exception) -> str:
    key = f"errno.{errno.errorcode.get(getattr(error, 'errno', 0))}"
    return say(key) if has_wording(key) else getattr(error, "strerror", None) or str(error)
