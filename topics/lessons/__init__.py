"""The small experiments of the Learn page, which follow Ueda and Saito's tutorial."""
