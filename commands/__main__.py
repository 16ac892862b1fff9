"""The program's entry point."""

import gc


def main() -> None:
    # A command makes few cycles and soon exits, so looking for them often is wasted time. Importing
    # makes most of its objects, and so this comes first.
    gc.set_threshold(200_000, 20, 100)
    import commands.cli.main

    try:
        commands.cli.main.main()
    finally:
        gc.freeze()  # or Python would search a whole game for cycles on its way out


if __name__ == "__main__":
    main()
