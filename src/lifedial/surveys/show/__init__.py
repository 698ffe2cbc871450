"""The survey that chooses what the show plays: docs/show-survey.md has its method."""
