"""What the GM can do beyond the rules."""
