"""The `zoidsheet` command. Nothing slow is imported until `main` can answer Ctrl+C."""

from app import tuning
from app.cli import signals


def main() -> None:
    with signals.stopping_quietly():
        tuning.for_starting()
        from app.cli.failures import last_resort, prepare_streams

        prepare_streams()
        with last_resort():
            from app.cli.program import cli

            cli(prog_name="zoidsheet")
