"""Rolling dice, parsing typed dice, and formatting chances as percentages."""

import re
from random import Random

from rules.questions import Answer, Origin, Roll, answer
from sheets.problems import UserError
from sheets.text import narrow


def throw(roll: Roll, random: Random) -> Answer:
    total = sum([random.randint(1, roll.sides) for _ in range(roll.count)])
    return answer(roll, total, Origin.ROLLED)


def dice_name(roll: Roll) -> str:
    return f"{roll.count}D{roll.sides}"


def typed_total(roll: Roll, text: str) -> int:
    """The total, or the dice one by one as in `3 4`."""
    words = re.split(r"[\s+,]+", narrow(text).strip())
    if all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
        numbers = [int(word) for word in words]
        each_die = len(numbers) == roll.count and all(1 <= n <= roll.sides for n in numbers)
        if each_die or (len(numbers) == 1 and roll.accepts(numbers[0])):
            return sum(numbers)
    high = roll.count * roll.sides
    raise UserError("wrong_die", value=text, dice=dice_name(roll), low=roll.count, high=high)


def typed_totals(roll: Roll, text: str, *, in_a_run: bool) -> list[int]:
    """Parse rolls separated by spaces or commas. `3 4` alone is one roll of two dice."""
    text = re.sub(r"\s*\+\s*", "+", narrow(text).replace("、", ",").strip())
    one_roll = re.fullmatch(rf"[1-6](?:\s+[1-6]){{{roll.count - 1}}}", text)
    if one_roll or not in_a_run:
        return [typed_total(roll, text)]
    return [typed_total(roll, word) for word in re.split(r"[\s,]+", text.strip(" ,"))]


DIGITS = 12


def percent(chance: float) -> str:
    """A whole percentage, with "<1%" and ">99%" for what would round to 0% or 100%."""
    chance = round(chance, DIGITS)
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
