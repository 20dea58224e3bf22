"""The catalogue's dialogs: picking an item, and looking after the group's own."""

from collections.abc import Callable, Sequence

from app.transfer.export import export_file
from app.transfer.importer import import_files
from app.ui.screen import BaseScreen
from app.ui.widgets.dialogs import Picker, PickerRow, filtered
from sheets.campaign.workshop.catalogue import (
    CatalogueItem,
    catalogue_text,
    costs_of,
    effect_of,
    groups_items,
)
from sheets.exports.formats import Export
from sheets.problems import UserError
from sheets.wording import say


def _offer(item: CatalogueItem) -> PickerRow[CatalogueItem]:
    return PickerRow(item, item.piece.name, f"{costs_of(item)}  {effect_of(item.piece)}")


def pick_item(
    screen: BaseScreen,
    title: str,
    items: Sequence[CatalogueItem],
    then: Callable[[CatalogueItem], None],
) -> None:
    def chosen(item: CatalogueItem | None) -> None:
        with screen.reporting():
            if item:
                then(item)
        screen.repaint()

    picker = Picker(title, filtered(list(map(_offer, items))), say("workshop.origins"))
    screen.app.push_screen(picker, chosen)


def _own_items(screen: BaseScreen) -> list[CatalogueItem]:
    if not (items := groups_items(screen.library)):
        raise UserError("catalogue_empty")
    return items


def export_catalogue(screen: BaseScreen) -> None:
    _own_items(screen)
    content = catalogue_text(screen.library).encode()
    export_file(screen, say("workshop.catalogue"), "catalogue", Export("toml", lambda _: content))


def import_catalogue(screen: BaseScreen) -> None:
    import_files(screen, screen.repaint)


def delete_item(screen: BaseScreen) -> None:
    def delete(item: CatalogueItem) -> None:
        screen.library.documents.delete(item.key)
        screen.tell(say("workshop.item_binned", name=item.piece.name))

    pick_item(screen, say("about.delete_item"), _own_items(screen), delete)
