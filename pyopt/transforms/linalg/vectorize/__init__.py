"""Turns an op on tensors or buffers into reads, ops on whole vectors, and writes."""
