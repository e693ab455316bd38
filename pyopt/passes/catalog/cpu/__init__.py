"""Fast code for a CPU"""
