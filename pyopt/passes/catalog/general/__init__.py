"""General"""
