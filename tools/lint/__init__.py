"""What scripts/lint runs."""
