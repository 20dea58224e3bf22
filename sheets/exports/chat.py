"""Text for a chat message, where users' text must bring no mention and no markup."""

import re

MOST_CHARACTERS = 2000
_INERT = str.maketrans({sign: chr(ord(sign) + 0xFEE0) for sign in "@*_~`|<>[]\\"})
_OPENING = re.compile(r"^(-#|[#+-]|\d+\.)(?=[ #])")


def inert(text: str) -> str:
    """One line, with the signs that Discord acts on in their full-width forms."""
    line = " ".join(text.split()).translate(_INERT).replace("://", "\uff1a//")
    return _OPENING.sub(lambda found: found[0][:-1] + chr(ord(found[0][-1]) + 0xFEE0), line)


def length(text: str) -> int:
    """As Discord counts it: an emoji is two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
