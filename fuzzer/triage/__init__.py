"""From a symptom to a finding: reduce it, blame it, tell it from those already seen, and write it up."""
