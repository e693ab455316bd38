"""Inspection"""
