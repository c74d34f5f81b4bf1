"""The HTTP API, which can do whatever the pages can."""
