"""TOSA"""
