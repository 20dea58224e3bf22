"""Playing ZOIDSRPG: its forms, the order of play, and its units as viewers see them."""
