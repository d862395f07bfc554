"""Fill the missing pixels of a picture.

Start at images.py. Then each method has its file: exact_ridge.py, weighted_mean.py and
steered_kernels.py. The others are their tools.
"""
