"""Each rule's clauses."""

from tourwright.models.discovery import import_all

import_all(__name__, __path__)
