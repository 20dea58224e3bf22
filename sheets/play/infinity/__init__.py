"""Playing Infinity N3: its forms, the order of play, and its troopers as viewers see them."""
