"""The source of a search's random choices."""

from typing import TypeAlias

import numpy as np

Chance: TypeAlias = "np.random.Generator"  # in quotes, as its module is slow to import
