"""The database itself refuses to change or remove an event."""

from typing import Any

from django.db import connections

TABLE = "campaigns_event"
REFUSAL = "Events are never changed or removed"


def install_triggers(using: str = "default", **kwargs: Any) -> None:
    """Run after every migration, because SQLite drops triggers silently when it rebuilds a table."""
    connection = connections[using]
    if TABLE not in connection.introspection.table_names():
        return
    if connection.vendor == "sqlite":
        statements = [
            f"CREATE TRIGGER IF NOT EXISTS event_no_{action.lower()} BEFORE {action} ON {TABLE} "
            f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
            for action in ("UPDATE", "DELETE")
        ]
        # REPLACE fires no delete trigger on a connection without recursive_triggers, such as the sqlite3 shell's.
        statements.append(
            f"CREATE TRIGGER IF NOT EXISTS event_no_replace BEFORE INSERT ON {TABLE} WHEN EXISTS "
            f"(SELECT 1 FROM {TABLE} WHERE id = NEW.id OR (campaign_id = NEW.campaign_id AND seq = NEW.seq)) "
            f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        )
    else:
        statements = [
            "CREATE OR REPLACE FUNCTION event_refuse() RETURNS trigger LANGUAGE plpgsql AS "
            f"$$ BEGIN RAISE EXCEPTION '{REFUSAL}' USING ERRCODE = 'integrity_constraint_violation'; END $$",
            f"CREATE OR REPLACE TRIGGER event_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON {TABLE} "
            "FOR EACH STATEMENT EXECUTE FUNCTION event_refuse()",
        ]
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
