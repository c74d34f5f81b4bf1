"""The record: accounts and seats, the event log, projections, background jobs and the audit."""
