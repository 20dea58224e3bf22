"""A screen that shows its messages on a dedicated line."""

from rich.text import Text
from textual.timer import Timer
from textual.widgets import Static

from app.screen import BaseScreen

_SECONDS, _SECONDS_FOR_ERROR = 6, 12


class NoticeScreen(BaseScreen):
    """Avoids toasts, which hide fields and lose wide characters at a widget's edge."""

    _notice_timer: Timer | None = None

    def notice_line(self) -> Static:
        return Static(id="notice")

    def tell(self, message: object, *, error: bool = False) -> None:
        self.clear_notice()
        notice = self.query_one("#notice", Static)
        notice.update(Text(str(message)))
        notice.set_class(error, "bad")
        notice.display = True
        seconds = _SECONDS_FOR_ERROR if error else _SECONDS
        self._notice_timer = self.set_timer(seconds, self.clear_notice)

    def clear_notice(self) -> None:
        if self._notice_timer:
            self._notice_timer.stop()
        self.query("#notice").set(display=False)
