"""Starting sooner. A small run spends most of its time on imports."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

_UNUSED = ("f2py", "testing", "polynomial")


def defer_unused_numpy() -> None:
    """SciPy copies every name of NumPy, which loads large parts that nothing here needs. They now load when used.

    The command and its workers do this to their own processes. The library doesn't, as its process is the host's.
    """
    import numpy

    for name in _UNUSED:
        if f"numpy.{name}" not in sys.modules and (spec := find_spec(f"numpy.{name}")) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(numpy, name, module)
