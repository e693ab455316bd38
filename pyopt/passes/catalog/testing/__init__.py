"""Upstream's test passes"""
