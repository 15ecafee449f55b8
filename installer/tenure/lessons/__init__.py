"""Drafts, rules and their checks, from a first surprise to retirement."""
