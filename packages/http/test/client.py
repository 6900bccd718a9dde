"""Uses the API with nothing but Python's standard library, and prints what it saw."""

import json
import sys
from urllib.request import Request, urlopen


def call(path, body=None):
    headers = {"Authorization": "Bearer secret", "Content-Type": "application/json"}
    return urlopen(Request(sys.argv[1] + path, body and json.dumps(body).encode(), headers))


job = json.load(call("/jobs", {"job": "greet", "input": {"name": "Zoë"}, "delay": None}))
events = [json.loads(line[5:]) for line in call(f"/jobs/{job['id']}/events") if line.startswith(b"data:")]
output = [event["data"] for event in events if event["type"] == "output"]
print(json.dumps([output, json.load(call(f"/jobs/{job['id']}?wait=30"))["result"]]))
