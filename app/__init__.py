"""The Textual app and the command line."""

import os

# Under the kitty keyboard protocol, five or more characters from a Japanese IME arrive as escape
# codes. Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# At the usual 60 frames a second, a key could wait 17 ms for its frame. None is drawn when idle.
os.environ.setdefault("TEXTUAL_FPS", "1000")
