"""Many battles played by the bot, to try an encounter out."""
