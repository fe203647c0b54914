"""Writes the parts of each binding that follow mechanically from visc.h."""
