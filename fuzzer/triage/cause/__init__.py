"""Which bug a symptom is: what is to blame, its id, and whether it has been seen before."""
