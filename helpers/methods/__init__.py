"""Pure functions on arrays, one topic to a file. Examples are rows."""
