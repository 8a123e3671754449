"""Starts a round robin, and keeps each result in a database of its own, exactly once.

Stop it at any time: run again, it goes on where it was. docs/python.md shows how to run it.
"""

import itertools
import sqlite3

from tictactoe_client import Client

CUP = {"cup": "spring"}
PAIRS = list(itertools.permutations(["ada", "bob", "cy"], 2))

client = Client()
ours = sqlite3.connect("results.db")
ours.execute("CREATE TABLE IF NOT EXISTS results (game_id PRIMARY KEY, x, o, winner, cursor)")

for x, o in PAIRS:  # Creating a game again changes nothing.
    client.create_game(game_id=f"spring-{x}-{o}", players=[x, o], labels=CUP)

last = ours.execute("SELECT cursor FROM results ORDER BY rowid DESC").fetchone()
for news in client.watch_games(labels=CUP, cursor=last[0] if last else ""):
    with ours:  # One transaction holds the results and the cursor that follows them.
        for game in news.games:
            if game.status.end_reason:
                ours.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?)",
                             (game.game_id, *game.players, game.status.winner, news.cursor))
            else:
                print(f"waiting for: tictactoe play {game.game_id} --level easy", flush=True)
    if ours.execute("SELECT count(*) FROM results").fetchone()[0] == len(PAIRS):
        break

for row in client.get_standings(labels=CUP).standings:
    print(f"{row.player}: {row.wins} won, {row.draws} drawn, {row.losses} lost")
