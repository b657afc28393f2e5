"""The sections of the Code page."""
