"""Settings for a process that ppilab owns: a command, or a job of the workflow. The Python API leaves them alone."""

import atexit
import gc
import os


def prepare_process() -> None:
    """Call this before NumPy is imported."""
    # Threads go to folds, trees and proteins instead, which keeps sums in the same order on any number of cores.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")
    # Looking for garbage among the libraries' objects, as they load and again at exit, is a quarter of a short job.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
