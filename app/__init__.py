"""The Textual app and the command line."""

import os
import sys

# Under the kitty keyboard protocol, five or more characters from a Japanese IME arrive as escape
# codes. Textual reads this when it is imported. On Windows it turns the protocol on regardless,
# and the setting would only stop it from understanding Esc and Ctrl+S.
if sys.platform != "win32":
    os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
# At the usual 60 frames a second, a key could wait 17 ms for its frame. None is drawn when idle.
os.environ.setdefault("TEXTUAL_FPS", "1000")
