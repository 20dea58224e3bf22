"""For widgets that a form has by the hundred."""

from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget


class Lightweight(Widget):
    """Spares work that a widget without scrollbars does not need. List it as the last base."""

    # Textual's lays the screen out again whenever this changes, as it does in the first layout.
    virtual_size = Reactive(Size(0, 0))

    def update_node_styles(self, animate: bool = True) -> None:
        """Mounting styles it, so the classes that its constructor sets need not."""
        if self.parent is not None:
            super().update_node_styles(animate)
