"""A form whose typing is kept as a draft, until it is accepted or given up."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from app.ui.prompts.form import Form
from sheets.forms import Asker
from sheets.problems import UserError

if TYPE_CHECKING:
    from sheets.library import Library

T = TypeVar("T")


class KeptForm(Form[T]):
    def __init__(
        self,
        library: "Library",
        key: str,
        title: str,
        build: Callable[[Asker], T],
        submit: Callable[[T], object],
        *,
        outlasts_escape: bool = True,
    ) -> None:
        self._settings, self._key = library.settings, key
        super().__init__(title, build, submit, library.settings.get(key))
        self.on_edit, self.on_submit = lambda: self._keep(self.entered), lambda: self._keep(None)
        if not outlasts_escape:
            self.cancel = self.on_submit
        if self.entered:
            self.keep_typing()

    def _keep(self, draft: dict[str, Any] | None) -> None:
        # Do not interrupt typing for a disk error. Accepting the form will report it.
        with suppress(UserError):
            self._settings.set(self._key, draft if draft and any(draft.values()) else None)
