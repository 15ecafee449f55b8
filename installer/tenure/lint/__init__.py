"""Findings about a vault, each with its file and line."""
