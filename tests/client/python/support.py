"""Real servers for the tests, a proxy that loses answers, and both clients behind one interface."""

import asyncio
import concurrent.futures
import inspect
import os
import signal
import subprocess
import tempfile
import threading
import unittest
import unittest.mock
from pathlib import Path

import grpc

from tictactoe_client import AsyncClient, Client, Refusal

ROOT = Path(__file__).resolve().parents[3]
SERVER_PROGRAM = os.environ["SERVER_PROGRAM"]
PATIENCE = 60  # Seconds after which a test that is stuck gives up.


class Server:
    """A server on SQLite. Started again, it has the same address and the same games."""

    def __init__(self, folder, flags):
        self.address = "127.0.0.1:0"
        self._command = [SERVER_PROGRAM, f"--store=sqlite:{folder}/games.db", "--log-level=error",
                         *flags]
        self.start()

    def start(self):
        self._process = subprocess.Popen([*self._command, f"--listen={self.address}"],
                                         stdout=subprocess.PIPE, text=True)
        self.address = self._process.stdout.readline().split()[2]

    def send(self, signal_number):
        self._process.send_signal(signal_number)

    def stop(self, signal_number=signal.SIGKILL):
        self.send(signal_number)
        self._process.wait()
        self._process.stdout.close()

    def restart(self, signal_number=signal.SIGKILL):
        self.stop(signal_number)
        self.start()


class Proxy(grpc.GenericRpcHandler):
    """Passes calls on to a server, and notes their names in `calls`.

    It loses the first answer to each RPC in `lose`, after the server has acted. A stream in
    `lose` breaks once, after its first message. Before the first call of an RPC in `before`, it
    runs that function.
    """

    def __init__(self, server, lose=(), before=None):
        self.calls = []
        self.stream_is_open = threading.Event()
        self._lose = set(lose)
        self._before = dict(before or {})
        self._channel = grpc.insecure_channel(server.address, [("grpc.enable_http_proxy", 0)])
        self._server = grpc.server(concurrent.futures.ThreadPoolExecutor(2), handlers=[self])
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"
        self._server.start()

    def service(self, details):
        name = details.method.rpartition("/")[2]
        self.calls.append(name)

        def break_once(context):
            if name in self._lose:
                self._lose.remove(name)
                context.abort(grpc.StatusCode.UNAVAILABLE, "the answer was lost")

        def forward_stream(request, context):
            for response in self._channel.unary_stream(details.method)(request):
                yield response
                break_once(context)
                self.stream_is_open.set()

        def forward(request, context):
            self._before.pop(name, lambda: None)()
            try:
                response = self._channel.unary_unary(details.method)(request)
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata())
                context.abort(error.code(), error.details())
            break_once(context)
            return response

        if name.startswith("Watch"):
            return grpc.unary_stream_rpc_method_handler(forward_stream)
        return grpc.unary_unary_rpc_method_handler(forward)

    def stop(self):
        self._server.stop(None).wait()
        self._channel.close()


class Awaited:
    """An AsyncClient that looks like a Client, so that one test serves for both."""

    # grpc.aio works best with one loop in a process.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()

    def __init__(self, *args, **options):
        self._client = AsyncClient(*args, **options)

    def __getattr__(self, name):
        def method(*args, **keywords):
            started = getattr(self._client, name)(*args, **keywords)
            return self._iterate(started) if inspect.isasyncgen(started) else self.wait(started)
        return method

    @classmethod
    def wait(cls, awaitable):
        async def coroutine():
            return await awaitable
        return asyncio.run_coroutine_threadsafe(coroutine(), cls.loop).result(PATIENCE)

    def _iterate(self, items):
        try:
            while (item := self.wait(anext(items, None))) is not None:
                yield item
        except GeneratorExit:
            self.wait(items.aclose())


class ServerTest(unittest.TestCase):
    """Has a scratch folder, and none of the caller's settings. A subclass may use Awaited."""

    client_type = Client

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        kept = {name: value for name, value in os.environ.items()
                if not name.startswith("TICTACTOE_") and not name.lower().endswith("_proxy")}
        self.set_environment(clear=True, **kept)

    def set_environment(self, clear=False, **variables):
        patch = unittest.mock.patch.dict(os.environ, variables, clear=clear)
        patch.start()
        self.addCleanup(patch.stop)

    def serve(self, *flags):
        server = Server(tempfile.mkdtemp(dir=self.folder), flags)
        self.addCleanup(server.stop)
        return server

    def proxy(self, server, **faults):
        proxy = Proxy(server, **faults)
        self.addCleanup(proxy.stop)
        return proxy

    def connect(self, *args, **options):
        client = self.client_type(*args, **options)
        self.addCleanup(client.close)
        return client

    def in_background(self, function, *args):
        """Returns a function that waits for the result."""
        pool = concurrent.futures.ThreadPoolExecutor(1)
        future = pool.submit(function, *args)
        pool.shutdown(wait=False)
        return lambda: future.result(PATIENCE)

    def assert_refused(self, reason, function, *args, **keywords):
        with self.assertRaises(Refusal) as caught:
            function(*args, **keywords)
        self.assertEqual(caught.exception.reason, reason)
        return caught.exception
