"""Each rule's check."""

from tourwright.models.discovery import import_all

import_all(__name__, __path__)
