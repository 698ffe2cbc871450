"""The hunt for every rule's spaceships: docs/spaceships.md has its method."""
