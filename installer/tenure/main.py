"""The way in, for the `tenure` script and the launcher alike."""


def main() -> None:
    from tenure.cli import run

    run()
