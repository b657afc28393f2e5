"""The sections of the Words page."""
