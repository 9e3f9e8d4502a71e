"""Building the shipped model from open fonts. `scripts/rebuild-model` runs it."""
