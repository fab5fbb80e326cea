"""The process that runs one command."""

import atexit
import gc


def run() -> None:
    # Modules and models live until the end, and searching them for garbage slows every start.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    from semdb.cli.main import main  # noqa: PLC0415

    main()


if __name__ == "__main__":
    run()
