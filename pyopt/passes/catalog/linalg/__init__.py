"""Linalg on tensors"""
