"""Labs: one YAML file becomes a page, two notebooks, a CSV and an Orange workflow."""
