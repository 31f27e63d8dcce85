"""Where the `subtopic` command starts. It imports next to nothing until Ctrl-C and a lack of memory can be handled."""

import atexit
import errno
import gc
import os
import sys


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Clustering uses one, and starting more delays NumPy's import.
    # Imports make many objects and no garbage. Looking for it among them, as they come and at exit, is time lost.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    try:
        from subtopic import cli

        cli.main()
    except (Exception, KeyboardInterrupt) as error:
        # An import may wrap either of them in an error of its own.
        causes: list[BaseException] = [error]
        while cause := causes[-1].__context__:
            causes.append(cause)
        if any(isinstance(cause, KeyboardInterrupt) for cause in causes):
            sys.exit(130)
        if not any(map(_is_lack_of_memory, causes)):
            raise
        sys.stderr.write("subtopic: ran out of memory; give it more, or less input at a time\n")
        sys.exit(2)


def _is_lack_of_memory(error: BaseException) -> bool:
    if isinstance(error, ImportError):
        return "failed to map segment" in str(error)
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)


if __name__ == "__main__":
    main()
