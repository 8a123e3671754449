-- Timed games that a server of schema version 2 stored, to add to either dump of that version.
-- Every later server must show the same time left, so never edit them.
INSERT INTO tictactoe_games (game_id, format, row_count, col_count, win_length, exact_length, turn_order, per_move_us, total_us, increment_us, start_delay_us, seat_hash_1, seat_hash_2, create_time_us, state, deadline_bound_us, activity_bound_us, outage_grace_us, gravity, renju, illegal_move_loses, opening, note, illegal_row, illegal_col, player_1, player_2, watch_hash, end_reason, end_time_us, winner, move_count, taken_back, winning_line, last_cell, time_left_1_us, time_left_2_us, feed_position, placed_late) VALUES
('blitz',1,3,3,3,0,'player_one_first',0,60000000,1000000,0,NULL,NULL,1798583103899577,'won',NULL,1798583105466336,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'line',1798583105466336,1,5,0,'0,0 0,2',NULL,62069565,61363676,1798583105468365,0),
('paused',2,3,3,3,0,'player_one_first',30000000,600000000,2000000,500000,NULL,NULL,1798583105477673,'in_progress',1798583135977673,1798583105477673,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798583105478110,0),
('graced',2,3,3,3,0,'player_one_first',0,1000000,1000000,0,NULL,NULL,1798583106917913,'won',NULL,1798583110373365,600000000,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'resignation',1798583110373365,1,2,0,NULL,NULL,1594042,1742140,1798583110375369,0),
('flagged',1,3,3,3,0,'player_one_first',1000000,5000000,0,0,NULL,NULL,1798583106924228,'won',NULL,1798583109704739,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'timeout',1798583109704739,1,1,0,NULL,NULL,4689467,4000000,1798583109711306,0);
INSERT INTO tictactoe_entries VALUES
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),1,'move',1,0,0,1798583104007651),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),2,'move',2,1,0,1798583104222546),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),3,'move',1,0,1,1798583104535047),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),4,'move',2,1,1,1798583104956476),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'blitz'),5,'move',1,0,2,1798583105466336),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),1,'move',1,0,0,1798583105687546),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),2,'move',2,1,1,1798583106394554),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),3,'move',1,2,2,1798583106701453),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'paused'),4,'take_back',1,2,2,1798583106905376),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'graced'),1,'move',1,0,0,1798583109709547),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'graced'),2,'move',2,1,1,1798583109967407),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'graced'),3,'resignation',2,NULL,NULL,1798583110373365),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'flagged'),1,'move',1,0,0,1798583107234761),
((SELECT game_key FROM tictactoe_games WHERE game_id = 'flagged'),2,'timeout',2,NULL,NULL,1798583109704739);
