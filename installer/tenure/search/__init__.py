"""Ranking pages for a question, and reading the ones that were found."""
