"""Decoding, words and stems, token estimates, dates, redaction."""
