"""A strategy server on Python's own XML-RPC library. It prints its port, then each call."""

import json
from typing import Any
from xmlrpc.server import SimpleXMLRPCServer

ANSWERS = {"ping": True, "bid": (2.5, "yes"), "join_launch": 1}


class Strategy:
    def _dispatch(self, method: str, params: Any) -> Any:
        print(method, json.dumps(params, ensure_ascii=False), flush=True)
        return ANSWERS.get(method)


with SimpleXMLRPCServer(("127.0.0.1", 0), allow_none=True, logRequests=False) as server:
    print(server.server_address[1], flush=True)
    server.register_instance(Strategy())
    server.serve_forever()
