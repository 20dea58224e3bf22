"""A mixin that speeds up forms with hundreds of widgets."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget


class Lightweight(Widget):
    """Spares work that a widget without scrollbars does not need. List it as the last base."""

    # Textual's watcher lays the screen out again on each change, even in the first layout.
    virtual_size = Reactive(Size(0, 0))

    def update_node_styles(self, animate: bool = True) -> None:
        """Skip restyling before the widget is mounted, since mounting styles it anyway."""
        if self.parent is not None:
            super().update_node_styles(animate)
