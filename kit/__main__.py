"""`python -m kit` is `playkit`."""

from kit.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
