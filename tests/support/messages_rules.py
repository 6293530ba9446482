"""Request bodies that the Messages API answers with 400, by its SDK and public reports."""

import json

FIELDS = {
    "model", "max_tokens", "messages", "system", "output_config", "thinking", "metadata",
    "stop_sequences", "service_tier", "cache_control", "tools",
}  # fmt: skip
KEYWORDS = {
    "type", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf",
    "allOf", "$ref", "$defs", "description", "title", "default", "format", "minItems",
}  # fmt: skip
TYPING = {"type", "enum", "const", "anyOf", "allOf", "$ref"}


def blocks_of(body):
    """The text blocks of a request, in the order in which they are cached."""
    parts = [body.get("system", []), *(message["content"] for message in body["messages"])]
    blocks = [b for part in parts for b in ([{"text": part}] if isinstance(part, str) else part)]
    return [block for block in blocks if "text" in block]


def _is_paused(message):
    return any(b["type"] == "server_tool_use" for b in message["content"] if isinstance(b, dict))


def invalid(body):
    for name in sorted(body.keys() - FIELDS):  # temperature, top_p and top_k among them
        yield f"{name}: extra inputs are not permitted"
    if not 1 <= body.get("max_tokens", 0) <= 128_000:
        yield "max_tokens: missing or out of range"
    last = body["messages"][-1] if body.get("messages") else None
    if not last or (last["role"] != "user" and not ("tools" in body and _is_paused(last))):
        yield "the conversation must end with a user message; prefill is not supported"
    blocks = blocks_of(body)
    if any(not block["text"].strip() for block in blocks):
        yield "text content blocks must contain non-whitespace text"
    if sum("cache_control" in block for block in blocks) > 4:
        yield "a maximum of 4 blocks with cache_control may be provided"
    try:
        json.dumps(body, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        yield "the body is not valid JSON: lone surrogate"
    output = body.get("output_config", {})
    if "effort" in output and body["model"].startswith("claude-haiku-4"):
        yield "this model does not support the effort parameter"
    if "format" in output:
        yield from _invalid_schema(output["format"]["schema"])


def _invalid_schema(schema):
    optional = unions = 0
    queue = [(schema, ())]
    while queue:
        node, within = queue.pop()
        if unsupported := node.keys() - KEYWORDS:
            yield f"schema: {sorted(unsupported)} not supported"
        if node.get("minItems", 0) > 1 or not node.keys() & TYPING:
            yield "schema: a type is missing, or minItems is over 1"
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            yield "schema: additionalProperties must be false"
        if reference := node.get("$ref"):
            if reference in within:
                yield "schema: circular references are not supported"
                return
            queue.append((schema["$defs"][reference.rpartition("/")[2]], (*within, reference)))
        fields = node.get("properties", {})
        optional += len(fields.keys() - set(node.get("required", [])))
        unions += sum("anyOf" in child for child in fields.values())
        children = [*fields.values(), *node.get("anyOf", []), node.get("items")]
        queue += [(child, within) for child in children if child is not None]
    if optional > 24 or unions > 16:
        yield f"schema: too many optional ({optional}) or union-typed ({unions}) parameters"
