"""Does away with views of memrefs, in favour of arithmetic on indices, offsets and strides."""
