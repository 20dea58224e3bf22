"""Rule tables, starter sheets and wording, as files. Read them through `importlib.resources`."""
