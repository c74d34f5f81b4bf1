"""Markdown tuned for fiction."""
