"""What the notebooks show their results with: figures, sliders, text and proof checks."""
