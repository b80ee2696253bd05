"""What a person weighs and eats, and what their targets can learn from it."""
