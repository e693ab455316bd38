"""Lowering"""
