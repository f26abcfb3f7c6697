"""What each rule of an instance says."""

from tourwright.models.discovery import import_all

import_all(__name__, __path__)
