"""Reaching a device and following its game."""
