"""A pilot's skills, as people list them in one cell."""

import re
import unicodedata

_ENTRIES = re.compile(r"[,;、\n]")
# A number ends a skill unless it is an ordinal, so a name may contain a slash or a dot.
_NUMBER = re.compile(r"(?<![第\d])(\d++)(?!st\b|nd\b|rd\b|th\b)")
_BEFORE = re.compile(r"^(?:[\s)\]】》」』/・|&.*•《【「『-]|and\s)+")
_AFTER = re.compile(r"(?:[\s:=(\[【》】」』-]|(?<![a-z])l(?:vl?|evel)?\.?|レベル)+$", re.I)


def listed_skills(text: str) -> dict[str, str]:
    """Each skill's number by its name; "" for a skill without a number."""
    skills: dict[str, str] = {}
    for entry in _ENTRIES.split(unicodedata.normalize("NFKC", text)):
        pieces = _NUMBER.split(entry[:250])
        names, numbers = (
            [_AFTER.sub("", _BEFORE.sub("", name)) for name in pieces[::2]],
            pieces[1::2],
        )
        if numbers and not names[0]:
            names = names[1:]  # Each number comes before its skill.
        elif numbers and names[-1].startswith("("):
            names[-2:] = [" ".join(names[-2:])]  # A remark, as in "Tracking 8 (desert)".
        skills |= {
            name: number for name, number in zip(names, (*numbers, ""), strict=False) if name
        }
    return skills
