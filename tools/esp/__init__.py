"""Makes a Fallout 4 plugin file from a description."""
