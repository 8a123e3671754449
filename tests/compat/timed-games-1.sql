-- Timed games that a server of schema version 1 stored, to add to either dump of that version.
-- Every later server must show the same time left, so never edit them.
INSERT INTO tictactoe_games (game_id, format, row_count, col_count, win_length, exact_length, turn_order, per_move_us, total_us, increment_us, start_delay_us, seat_hash_1, seat_hash_2, create_time_us, state, deadline_bound_us, activity_bound_us) VALUES
('blitz',1,3,3,3,0,'player_one_first',0,60000000,1000000,0,NULL,NULL,1798583097623323,'won',NULL,1798583099168747),
('paused',1,3,3,3,0,'player_one_first',30000000,600000000,2000000,500000,NULL,NULL,1798583099175695,'in_progress',1798583129675695,1798583099175695),
('flagged',1,3,3,3,0,'player_one_first',1000000,5000000,0,0,NULL,NULL,1798583100422036,'won',NULL,1798583103127299);
INSERT INTO tictactoe_entries VALUES
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),1,'move',1,0,0,1798583097733295),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),2,'move',2,1,0,1798583097944194),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),3,'move',1,0,1,1798583098254237),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),4,'move',2,1,1,1798583098661764),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),5,'move',1,0,2,1798583099168747),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),1,'move',1,0,0,1798583099383071),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),2,'move',2,1,1,1798583100094780),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),3,'move',1,2,2,1798583100409315),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'flagged'),1,'move',1,0,0,1798583100736705),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'flagged'),2,'timeout',2,NULL,NULL,1798583103127299);
