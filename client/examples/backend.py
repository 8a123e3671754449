"""Starts a round robin, and keeps each result in a database of its own, exactly once.

Stop it at any time: run again, it goes on where it was. docs/callers.md shows how to run it.
"""

import itertools
import os
import sqlite3
import time
from collections.abc import Iterator

import grpc
from tictactoe.v1 import game_service_pb2 as api
from tictactoe.v1.game_service_pb2_grpc import GameServiceStub

CUP = {"cup": "spring"}
PAIRS = list(itertools.permutations(["ada", "bob", "cy"], 2))


def follow(referee: GameServiceStub, cursor: str) -> Iterator[api.WatchGamesResponse]:
    """A feed that breaks, as when the server restarts, goes on from its last cursor."""
    while True:
        try:
            for news in referee.WatchGames(api.WatchGamesRequest(labels=CUP, cursor=cursor)):
                yield news
                cursor = news.cursor
        except grpc.RpcError as error:
            if error.code() != grpc.StatusCode.UNAVAILABLE:
                raise
        time.sleep(0.5)


def main() -> None:
    server = os.environ.get("TICTACTOE_SERVER", "127.0.0.1:50051")
    referee = GameServiceStub(grpc.insecure_channel(server))
    ours = sqlite3.connect("results.db")
    ours.execute("CREATE TABLE IF NOT EXISTS results (game_id PRIMARY KEY, x, o, winner, cursor)")

    for x, o in PAIRS:  # Creating a game again changes nothing.
        request = api.CreateGameRequest(game_id=f"spring-{x}-{o}", players=[x, o], labels=CUP)
        referee.CreateGame(request, timeout=10)

    last = ours.execute("SELECT cursor FROM results ORDER BY rowid DESC").fetchone()
    for news in follow(referee, last[0] if last else ""):
        with ours:  # One transaction holds the results and the cursor that follows them.
            for game in news.games:
                if game.status.end_reason:
                    ours.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?)",
                                 (game.game_id, *game.players, game.status.winner, news.cursor))
                else:
                    print(f"waiting for: tictactoe play {game.game_id} --level easy", flush=True)
        if ours.execute("SELECT count(*) FROM results").fetchone()[0] == len(PAIRS):
            break

    for row in referee.GetStandings(api.GetStandingsRequest(labels=CUP), timeout=10).standings:
        print(f"{row.player}: {row.wins} won, {row.draws} drawn, {row.losses} lost")


if __name__ == "__main__":
    main()
