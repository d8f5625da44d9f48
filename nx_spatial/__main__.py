"""``python -m nx_spatial``."""

from nx_spatial.cli.runner import main

if __name__ == "__main__":
    main()
