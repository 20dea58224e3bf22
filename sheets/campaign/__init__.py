"""What happens between battles: files coming back, money, repairs and encounters."""
