"""Lifedial on the desktop. Importing it makes the firmware's modules importable by name."""

import sys

from lifedial.finder import FirmwareFinder

sys.meta_path.insert(0, FirmwareFinder())
