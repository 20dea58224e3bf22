"""Players' phones: seats, pages and taps."""
