"""The owner's files: settings and patterns."""
