"""A method is features and a learner under one name. The method `a-b` is the class `METHOD` of the file `a_b.py`."""

import importlib
import pkgutil
from typing import TYPE_CHECKING

from ppilab.errors import choose

if TYPE_CHECKING:
    from ppilab.methods._base import Method

NAMES = tuple(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__) if module.name[0] != "_")


def module_of(name: str) -> str:
    choose("method", name, NAMES)
    return f"{__name__}.{name.replace('-', '_')}"


def method_class(name: str) -> type["Method"]:
    found: type[Method] = importlib.import_module(module_of(name)).METHOD
    return found
