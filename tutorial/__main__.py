"""Makes `python -m rlbyhand` work."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
