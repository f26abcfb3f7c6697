from .models.core.box import MoveGraph as MoveGraph
from .models.core.encoding import CpSatEncoding as CpSatEncoding, SatEncoding as SatEncoding
from .models.core.formula import Formula as Formula
from .models.core.geometries import graph_of as graph_of
from .models.core.model import Model as Model
from .models.problem.errors import (
    InputError as InputError,
    InternalError as InternalError,
    LimitError as LimitError,
    OutputError as OutputError,
    TourwrightError as TourwrightError,
)
from .models.problem.problems import Path as Path, Tour as Tour
from .models.registry import register as register
from .solver.api.booklet import booklet as booklet
from .solver.api.check import Verdict as Verdict, check as check, read_result as read_result
from .solver.api.check_proof import check_proof as check_proof
from .solver.api.count import count as count, tours as tours
from .solver.api.draw import draw as draw
from .solver.api.export import decode as decode, export as export
from .solver.api.generate import generate as generate, generate_many as generate_many
from .solver.api.hint import Hint as Hint, hint as hint
from .solver.api.list_models import list_models as list_models
from .solver.api.sample import sample as sample
from .solver.api.solve import solve as solve
from .solver.formats.instances.examples import examples as examples
from .solver.formats.instances.instance import load as load
from .solver.mathematics.claims import claims as claims
from .solver.mathematics.regenerate import regenerate_blocks as regenerate_blocks
from .solver.mathematics.theorem import check_theorem as check_theorem
from .solver.planning.supervisor import Interrupted as Interrupted
from .solver.plugins.loading import load_plugin as load_plugin
from .solver.puzzles.puzzle import Puzzle as Puzzle
from .solver.result import Result as Result
from .solver.studies.compare import compare as compare
from .solver.studies.recall import recall as recall
from .solver.studies.search import search as search
from .solver.web.serving import serve as serve

__version__: str
