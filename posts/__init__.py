"""The forum: threads, the turn composer, prose, unread, notices and the API."""
