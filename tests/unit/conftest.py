import gc

# IR is full of cycles. By default the collector would take a tenth of the tests' time.
gc.set_threshold(100_000)
