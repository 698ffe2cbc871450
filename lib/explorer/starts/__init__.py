"""The worlds that runs begin from, other than a plain soup."""
