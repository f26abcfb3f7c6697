"""Arrays as a kernel takes them: contiguous, of one element type, and with so many axes."""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Ints: TypeAlias = NDArray[np.signedinteger[Any]]

Ints1: TypeAlias = Annotated[_Ints, "int64", 1]
Ints2: TypeAlias = Annotated[_Ints, "int64", 2]
Ints3: TypeAlias = Annotated[_Ints, "int64", 3]
SmallInts1: TypeAlias = Annotated[_Ints, "int32", 1]
SmallInts2: TypeAlias = Annotated[_Ints, "int32", 2]
Bools1: TypeAlias = Annotated[NDArray[np.bool_], "bool", 1]
Bools2: TypeAlias = Annotated[NDArray[np.bool_], "bool", 2]
