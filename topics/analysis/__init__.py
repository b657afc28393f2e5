"""Reading a fit: word rankings, alignment, held-out scores, trends and agreement."""
