"""Everything that a terminal user meets. Imports nothing, so each command loads only its own."""
