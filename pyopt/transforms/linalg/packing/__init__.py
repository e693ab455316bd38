"""Changing the layout of operands into tiles: introducing, tidying and lowering packs."""
