"""Buffers"""
