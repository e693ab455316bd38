"""Plans each kernel, and writes it as loops over vectors on flat buffers."""
