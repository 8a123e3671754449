"""Creates a game, plays it, handles a refusal, and watches to the end.

docs/callers.md shows how to generate the two tictactoe modules.
"""

import json
import os
import sys
import time
import uuid

import grpc
from tictactoe.v1 import game_service_pb2 as api
from tictactoe.v1.game_service_pb2_grpc import GameServiceStub

# gRPC may resend these calls, because the game has an id and each move has a number.
RETRY = json.dumps({"methodConfig": [{
    "name": [{"service": "tictactoe.v1.GameService"}],
    "retryPolicy": {"maxAttempts": 5, "initialBackoff": "0.2s", "maxBackoff": "2s",
                    "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE"]}}]})


def watch(referee: GameServiceStub, game_id: str) -> None:
    """A watch that breaks, as when the server restarts, goes on after the last move that it saw."""
    seen = 0
    while True:
        try:
            for news in referee.WatchGame(api.WatchGameRequest(game_id=game_id, after_move=seen)):
                for move in news.moves:
                    print(f"move {move.move_number}: {move.row} {move.col}")
                    seen = move.move_number
                if news.status.end_reason:
                    print(f"winner: {news.status.winner}")
                    return
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
        time.sleep(0.5)


def main() -> None:
    server = os.environ.get("TICTACTOE_SERVER", "127.0.0.1:50051")
    referee = GameServiceStub(grpc.insecure_channel(server, [("grpc.service_config", RETRY)]))
    game_id = uuid.uuid4().hex
    referee.CreateGame(api.CreateGameRequest(game_id=game_id), timeout=10)

    played = 0
    for row, col in [(0, 0), (0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]:
        move = api.MoveRequest(game_id=game_id, row=row, col=col, player=1 + played % 2,
                               move_number=played + 1)
        try:
            played = referee.Move(move, timeout=10).status.move_count
        except grpc.RpcError as error:
            if not error.details().startswith("CELL_OCCUPIED:"):
                raise
            print("that cell is taken", file=sys.stderr)

    watch(referee, game_id)


if __name__ == "__main__":
    main()
