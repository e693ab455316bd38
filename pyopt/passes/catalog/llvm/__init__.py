"""Lowering to LLVM"""
