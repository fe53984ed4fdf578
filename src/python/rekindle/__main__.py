"""The `rekindle` command, which is also `python -m rekindle`."""

import os
import signal
import sys

from . import _native


def main() -> None:
    """Replaces this process with the program that was installed beside the library."""
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(_native.installation_folder() / "bin" / "rekindle", ["rekindle", *sys.argv[1:]])


if __name__ == "__main__":
    main()
