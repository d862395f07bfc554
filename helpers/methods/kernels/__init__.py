"""Regression with the Gaussian kernel. Start at regression.py, then support_vectors.py."""
