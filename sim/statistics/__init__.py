"""Histograms of simulated samples, and estimates with confidence intervals."""
