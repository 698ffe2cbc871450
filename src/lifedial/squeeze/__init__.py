"""Rewrites the drive's source with fewer names, since a board keeps every name for ever.

Whatever a step cannot show to be safe, it leaves as it is. docs/install.md has the rules.
"""

import ast
from collections.abc import Collection, Mapping, Sequence

from lifedial.squeeze.constants import fold_constants
from lifedial.squeeze.linking import Linker
from lifedial.squeeze.names import shorten_parameters, shorten_private_names
from lifedial.squeeze.text import Trimmer
from lifedial.squeeze.tree import Module


def squeeze(
    sources: Mapping[str, bytes], paths: Collection[str], groups: Mapping[str, Sequence[str]]
) -> dict[str, bytes | None]:
    """New source for `paths`, or None for one that has joined another: see linking.py.

    The other files may use them, and are not changed. A file that cannot be parsed is left out.
    """
    modules = []
    for path, source in sources.items():
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError):
            continue
        modules.append(Module(path, Trimmer().visit(tree), may_change=path in paths))
    fold_constants(modules)
    shorten_private_names(modules)
    shorten_parameters(modules)
    return Linker([each for each in modules if each.may_change], groups).texts()
