"""Battle scripts: reading, playing and writing them."""
