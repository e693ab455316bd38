"""Schedules"""
