"""Paths and tours of chess-like pieces, found or refuted by constraint solvers.

The names in `__init__.pyi` are the public API; the modules below this one are not. Each is imported
when first used, so that the command line starts quickly.

>>> import tourwright
>>> result = tourwright.solve({"problem": "bounce", "board": "3x3"})
>>> result.status, result.squares
('feasible', [[0, 0], [1, 1], [2, 2]])
"""

import os

import lazy_loader

__version__ = "1.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# A wheel has solver/, models/ and instances/ beside this file; a clone has them at its top.
if not os.path.isdir(os.path.join(__path__[0], "instances")):
    __path__.insert(0, os.path.dirname(os.path.dirname(__path__[0])))
