from tests.sheets.play import controlling
from tests.web.table import open_table


async def test_a_seat_waits_for_the_gm(library):
    async with open_table(controlling(library)) as table:
        phone = await table.phone("Cat")
        print(phone.text(), phone.commands)
