"""Players at the table by phone: their seats, their pages as plain data, and their taps."""
