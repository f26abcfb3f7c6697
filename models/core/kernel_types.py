"""Arrays as a kernel takes them: contiguous, of one element type, and with so many axes."""

from typing import Annotated, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tourwright.models.problem.board import Ints

Ints1: TypeAlias = Annotated[Ints, "int64", 1]
Ints2: TypeAlias = Annotated[Ints, "int64", 2]
SmallInts1: TypeAlias = Annotated[Ints, "int32", 1]
SmallInts2: TypeAlias = Annotated[Ints, "int32", 2]
Bools1: TypeAlias = Annotated[NDArray[np.bool_], "bool", 1]
Bools2: TypeAlias = Annotated[NDArray[np.bool_], "bool", 2]
Floats1: TypeAlias = Annotated[NDArray[np.float64], "float64", 1]
Floats2: TypeAlias = Annotated[NDArray[np.float64], "float64", 2]
Bytes2: TypeAlias = Annotated[NDArray[np.uint8], "uint8", 2]
