"""How a campaign, read now, differs from its frozen reading. A later release may add to a sheet, but change nothing."""


def _keeps(then, now):
    if isinstance(then, dict):
        # A note explains a value, and may be reworded.
        return isinstance(now, dict) and all(k in now and _keeps(v, now[k]) for k, v in then.items() if k != "note")
    if isinstance(then, list):
        return isinstance(now, list) and len(then) == len(now) and all(map(_keeps, then, now))
    return (type(then), then) == (type(now), now)


def _altered(then, now):
    """The first event after which a sheet is not what it was, even if a later one hides the difference."""
    sheets = {}, {}
    for seq in sorted({step[0] for step in then + now}):
        for held, steps in zip(sheets, (then, now), strict=True):
            for _, whose, changed in (step for step in steps if step[0] == seq):
                held.setdefault(whose, {}).update(changed)
        for whose, values in sheets[0].items():
            for key, value in values.items():
                if not _keeps(value, found := sheets[1].get(whose, {}).get(key, "nothing")):
                    return [f"after event {seq}, {key} of {whose} was {value!r}, and is now {found!r}"]
    return []


def differences(frozen, read):
    found = []
    for id, then in frozen.items():
        now = read[id]
        faults = _altered(then["history"], now["history"])
        faults += [
            f"{key} was {then[key]}, and is now {now[key]}" for key in ("waiting", "posts") if then[key] != now[key]
        ]
        for whose, parts in then["sheets"].items():
            lost = [part for part in parts if not any(_keeps(part, drawn) for drawn in now["sheets"][whose])]
            faults += [f"the sheet of {whose} no longer shows {part}" for part in lost]
        found += [f"{then['game']} {id}: {fault}" for fault in faults]
    return found
