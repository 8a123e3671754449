"""Creates a game, plays it, handles a refusal, and watches to the end."""

import sys

from tictactoe_client import Client, Refusal

client = Client()
game_id = client.create_game().game.game_id

player = 1
for row, col in [(0, 0), (0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]:
    try:
        player = client.move(game_id=game_id, player=player, row=row, col=col).status.next_player
    except Refusal as refusal:
        if refusal.reason != "CELL_OCCUPIED":
            raise
        print("that cell is taken", file=sys.stderr)

for news in client.watch_game(game_id=game_id):
    for move in news.moves:
        print(f"move {move.move_number}: {move.row} {move.col}")
print(f"winner: {news.status.winner}")
