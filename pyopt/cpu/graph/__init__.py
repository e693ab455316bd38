"""Simplifies a graph of ops on tensors: its sizes, its layouts and its constants."""
