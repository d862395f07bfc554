"""Real files where they are present, seeded stand-ins where they are not."""
