"""The pages. Views parse and render; the writing is done elsewhere."""
