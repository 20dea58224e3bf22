"""What every attack shares, from declaring it to the damage; and shooting."""
