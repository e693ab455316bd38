"""Loops"""
