"""Affine loops"""
