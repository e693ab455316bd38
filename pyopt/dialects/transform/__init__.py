"""The transform dialect: scripts that say which rewrites to apply to which ops."""

from pyopt.dialects.transform.base import *
from pyopt.dialects.transform.bufferization import *
from pyopt.dialects.transform.cleanup import *
from pyopt.dialects.transform.copies import *
from pyopt.dialects.transform.foralls import *
from pyopt.dialects.transform.handles import *
from pyopt.dialects.transform.loops import *
from pyopt.dialects.transform.matchers import *
from pyopt.dialects.transform.named_ops import *
from pyopt.dialects.transform.operands import *
from pyopt.dialects.transform.packing import *
from pyopt.dialects.transform.padding import *
from pyopt.dialects.transform.patterns import *
from pyopt.dialects.transform.predicates import *
from pyopt.dialects.transform.reductions import *
from pyopt.dialects.transform.sequences import *
from pyopt.dialects.transform.splitting import *
from pyopt.dialects.transform.structured import *
from pyopt.dialects.transform.tiling import *
from pyopt.dialects.transform.types import *
from pyopt.dialects.transform.values import *
from pyopt.dialects.transform.vector_lowering import *
from pyopt.dialects.transform.vectorizing import *
