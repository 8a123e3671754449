"""A Connect Four bot for a chat. Each line of input is a message, such as `ada: challenge bob`."""

import re
import sys
import threading
from pathlib import Path
from typing import Any

from tictactoe_client import CONNECT_FOUR, Client, Error, v1

HELP = "Say NAME: and then challenge NAME, challenge house, a column, draw, undo, yes, no or top."
CHAT = {"chat": "terminal"}  # The label of this chat's games.
OFFERS = {"draw": v1.OFFER_KIND_DRAW, "undo": v1.OFFER_KIND_TAKE_BACK}
SEEN = Path("chat.cursor")  # How far the results are announced. The server remembers all the rest.
client, speaking = Client(), threading.Lock()


def announce_results() -> None:
    for news in client.watch_games(labels=CHAT, cursor=SEEN.read_text() if SEEN.exists() else ""):
        with speaking:
            SEEN.with_suffix(".new").write_text(news.cursor)
            SEEN.with_suffix(".new").replace(SEEN)  # A crash can't leave half a cursor.
            for game in news.games:
                if game.status.end_reason:
                    winner = ["nobody", *game.players][game.status.winner]
                    print(f"{' v '.join(game.players)}: {winner} wins", flush=True)


def reply(name: str = "", command: str = "", opponent: str = "", *ignored: str) -> str:
    if command == "top":
        return "\n".join(f"{row.player}: {row.wins} won, {row.draws} drawn, {row.losses} lost"
                         for row in client.get_standings(labels=CHAT).standings) or "No results."
    if command == "challenge":
        bots = [v1.Bot(player=2, level=v1.BOT_LEVEL_EASY)] if opponent == "house" else []
        client.create_game(rules=CONNECT_FOUR, players=[name, opponent], bots=bots, labels=CHAT)
    game = next(client.list_games(labels=CHAT, player=name, state=v1.GAME_STATE_IN_PROGRESS), None)
    if game is None or not re.fullmatch("challenge|[0-9]|draw|undo|yes|no", command):
        return HELP
    seat: dict[str, Any] = {"game_id": game.game_id, "player": list(game.players).index(name) + 1}
    if command.isdigit():
        client.move(**seat, col=int(command), drop=True)
    elif command in OFFERS:
        client.offer(**seat, kind=OFFERS[command], move_count=game.status.move_count)
    elif command in ("yes", "no") and game.status.offer.kind:
        client.answer_offer(**seat, kind=game.status.offer.kind, accept=command == "yes",
                            move_count=game.status.move_count)
    now: Any = client.await_turn(**seat) if game.bots else client.get_game(game_id=game.game_id)
    return "\n".join([*now.board, "Agreed? yes or no" if now.game.status.offer.kind else "0123456"])


client.get_standings(labels=CHAT)  # With no server, fail here and not in the thread.
threading.Thread(target=announce_results, daemon=True).start()
for line in sys.stdin:
    with speaking:
        try:
            print(reply(*re.findall(r"\w+", line)), flush=True)
        except Error as error:
            print(error, flush=True)
speaking.acquire()  # Don't exit between saving a cursor and announcing its results.
