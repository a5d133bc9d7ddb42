"""Enclosures: what is known of a value whose possible bits are too many to list.

They are worked out beside the exact sets, and judge the results that those leave out. This package is
arithmetic on arrays, and knows nothing of the graph.
"""
