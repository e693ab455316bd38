"""Gives every tensor a buffer, and copies only where reusing one would change a value.

1. Each op says what it does to its operands' buffers: `model`, with the answers in `ops/`.
2. `analysis` lets one operand after another work in place, unless that makes a `conflict`.
3. `copies` gives each of the others a tensor of its own. Now everything can work in place.
4. `buffer_types` finds the layouts, and `rewriter` puts ops on buffers in the place of the old.

`driver` runs these steps. The names here are those that a plugin's op needs.
"""

from pyopt.conversions.bufferize.buffer_types import BufferTypes as BufferTypes
from pyopt.conversions.bufferize.model import Access as Access
from pyopt.conversions.bufferize.model import Alias as Alias
from pyopt.conversions.bufferize.model import Bufferizable as Bufferizable
from pyopt.conversions.bufferize.rewriter import BufferRewriter as BufferRewriter
