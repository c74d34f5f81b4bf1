"""One folder for each Game Style."""
