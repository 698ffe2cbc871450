"""Rules and dials as people type them. A board loads this only while it reads some."""
