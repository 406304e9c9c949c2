"""Modules that run inside Pyodide, where they are imported by their bare names."""
