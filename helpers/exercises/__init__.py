"""The "Your turn" exercises: the checker, and one file of declarations for each lesson."""
