"""The ways in which an interface can break a program that was written against an earlier one."""

LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


class Schemas:
    """Compares two JSON schemas. What is `sent` may only come to allow more, and what is given back, less."""

    def __init__(self, old_root, new_root, *, sent):
        self.roots, self.sent = (old_root, new_root), sent

    @staticmethod
    def _forms(schema, root):
        """A schema as the plain alternatives that it allows."""
        null = [{"type": "null"}] * bool(schema.get("nullable"))
        if "$ref" in schema:
            target = root
            for step in schema["$ref"].split("/")[1:]:
                target = target[step]
            return Schemas._forms(target, root) + null
        if parts := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
            return [form for part in parts for form in Schemas._forms(part, root)] + null
        return [schema, *null]

    def breaks(self, old, new, at=""):
        if self.sent and "default" in old and new.get("default", ...) != old["default"]:
            yield f"{at} has another default"
        olds, news = (self._forms(schema, root) for schema, root in zip((old, new), self.roots, strict=True))
        for form in olds if self.sent else news:
            pairs = [(form, other) for other in news] if self.sent else [(other, form) for other in olds]
            yield from min((list(self._breaks(*pair, at)) for pair in pairs), key=len)

    def _breaks(self, old, new, at):
        inner, outer = (old, new) if self.sent else (new, old)
        for key in ("type", "format", "pattern"):
            if outer.get(key) not in (None, inner.get(key)):
                yield f"{at} has another {key}"
        if self.sent:
            if "enum" in new and not ("enum" in old and set(old["enum"]) <= set(new["enum"])):
                yield f"{at} allows fewer values"
            tighter = [key for key in LOWER if key in new and new[key] > old.get(key, float("-inf"))]
            tighter += [key for key in UPPER if key in new and new[key] < old.get(key, float("inf"))]
            yield from (f"{at} has a tighter {key}" for key in tighter)
            if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
                yield f"{at} refuses other fields"
        for name in set(outer.get("required", ())) - set(inner.get("required", ())):
            yield f"{at}.{name} is {'now required' if self.sent else 'no longer always given'}"
        for name, field in old.get("properties", {}).items():
            if name not in new.get("properties", {}):
                yield f"{at}.{name} is gone"
            else:
                yield from self.breaks(field, new["properties"][name], f"{at}.{name}")
        for key in ("items", "additionalProperties"):
            if old.get(key, False) not in (False, True) or new.get(key, False) not in (False, True):
                before, after = (held if isinstance(held := each.get(key), dict) else {} for each in (old, new))
                yield from self.breaks(before, after, f"{at}[]")


def _as_schema(operation):
    """An operation's parameters, as if they were one object."""
    named = {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
    required = [name for name, each in named.items() if each.get("required")]
    return {"properties": {name: each["schema"] for name, each in named.items()}, "required": required}


def _bodies(old, new, schemas, at):
    for media, body in old.get("content", {}).items():
        if media not in new.get("content", {}):
            yield f"{at} has no {media}"
        else:
            yield from schemas.breaks(body["schema"], new["content"][media]["schema"], at)


def api_breaks(old, new):
    sent, given = Schemas(old, new, sent=True), Schemas(old, new, sent=False)
    for path, method, was in ((p, m, each) for p, methods in old["paths"].items() for m, each in methods.items()):
        at = f"{method.upper()} {path}"
        if (now := new["paths"].get(path, {}).get(method)) is None:
            yield f"{at} is gone"
            continue
        if any(way not in now.get("security", ()) for way in was.get("security", ())):
            yield f"{at} takes fewer credentials"
        yield from sent.breaks(_as_schema(was), _as_schema(now), at)
        body, new_body = was.get("requestBody", {}), now.get("requestBody", {})
        if new_body.get("required") and not body.get("required"):
            yield f"{at} now needs a body"
        yield from _bodies(body, new_body, sent, at)
        for status, reply in was["responses"].items():
            if status not in now["responses"]:
                yield f"{at} no longer answers {status}"
            else:
                yield from _bodies(reply, now["responses"][status], given, f"{at} {status}")


def input_breaks(old, new):
    for name, schema in old.items():
        if name not in new:
            yield f"{name} is gone"
        else:
            yield from Schemas(schema, new[name], sent=True).breaks(schema, new[name], name)


def call_breaks(old, new):
    for name, parameters in old.items():
        if name not in new:
            yield f"{name} is gone"
            continue
        was, now = dict(parameters), dict(new[name])
        in_order = [[each for each in names if not each.startswith("-")] for names in (was, now)]
        if was.keys() - now.keys() or in_order[1][: len(in_order[0])] != in_order[0]:
            yield f"{name} has lost or moved a parameter"
        yield from (f"{name} now requires {each}" for each, required in now.items() if required and not was.get(each))
