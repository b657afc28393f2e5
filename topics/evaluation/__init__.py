"""Blind studies in which people judge topics and labels, and diagnostics that need no people."""
