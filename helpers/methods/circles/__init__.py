"""Fit one circle (fitting.py), or find several (sample_consensus.py, finding.py).

finding.py names the steps of its search, each of which has a file.
"""
