"""The classic optimizations. They ask interfaces, and so work on any dialect that answers."""
