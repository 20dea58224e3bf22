"""The list widget of every screen and dialog."""

from textual.widgets import OptionList


class ItemList(OptionList):
    """An OptionList with its own paging, because Textual's fails when the height is 0."""

    def action_page_up(self) -> None:
        self.step_a_page(-1)

    def action_page_down(self) -> None:
        self.step_a_page(1)

    def step_a_page(self, direction: int) -> None:
        enabled = [number for number, option in enumerate(self.options) if not option.disabled]
        if enabled:
            page = max(1, self.scrollable_content_region.height)
            wanted = (self.highlighted or 0) + direction * page
            self.highlighted = min(enabled, key=lambda n: (abs(n - wanted), -direction * n))
