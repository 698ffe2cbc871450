"""The board's non-volatile memory, as an earlier evening may have left it."""

from explorer.files.storage import Storage


def stored(*favourites, choices=(), nvm=None):
    nvm = bytearray(2048) if nvm is None else nvm
    storage = Storage(nvm)
    storage.choices = list(choices)
    storage.replace(favourites)
    storage.write()
    return nvm
