-- A database of schema version 2. Every later server must open it, so never edit it.
PRAGMA application_id = 1414812743;
PRAGMA user_version = 2;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE tictactoe_games (
  game_key INTEGER PRIMARY KEY AUTOINCREMENT,
  game_id TEXT NOT NULL UNIQUE,
  format INTEGER NOT NULL,
  row_count INTEGER NOT NULL,
  col_count INTEGER NOT NULL,
  win_length INTEGER NOT NULL,
  exact_length INTEGER NOT NULL,
  turn_order TEXT NOT NULL,
  per_move_us BIGINT NOT NULL,
  total_us BIGINT NOT NULL,
  increment_us BIGINT NOT NULL,
  start_delay_us BIGINT NOT NULL,
  seat_hash_1 TEXT,
  seat_hash_2 TEXT,
  create_time_us BIGINT NOT NULL,
  state TEXT NOT NULL,
  deadline_bound_us BIGINT,
  activity_bound_us BIGINT NOT NULL
, outage_grace_us BIGINT NOT NULL DEFAULT 0, gravity INTEGER NOT NULL DEFAULT 0, renju INTEGER NOT NULL DEFAULT 0, illegal_move_loses INTEGER NOT NULL DEFAULT 0, opening TEXT NOT NULL DEFAULT '', note TEXT NOT NULL DEFAULT '', illegal_row INTEGER, illegal_col INTEGER, player_1 TEXT, player_2 TEXT, watch_hash TEXT, end_reason TEXT, end_time_us BIGINT, winner SMALLINT, move_count INTEGER, taken_back INTEGER, winning_line TEXT, last_cell TEXT, time_left_1_us BIGINT, time_left_2_us BIGINT, feed_position BIGINT, placed_late INTEGER NOT NULL DEFAULT 1);
INSERT INTO tictactoe_games VALUES(1,'line',1,2,5,2,1,'free',0,0,0,0,NULL,NULL,1798188875759552,'won',NULL,1798188875873822,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'line',1798188875873822,1,5,0,'1,3 1,4',NULL,NULL,NULL,1798568339721545,1);
INSERT INTO tictactoe_games VALUES(2,'draw',1,1,2,2,0,'alternate',0,0,0,0,NULL,NULL,1798188875894553,'drawn',NULL,1798188875943156,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'board_full',1798188875943156,0,2,0,NULL,NULL,NULL,NULL,1798568339731414,1);
INSERT INTO tictactoe_games VALUES(3,'resigned',1,3,3,3,0,'player_two_first',30000000,300000000,2000000,600000000,NULL,NULL,1798188875966918,'won',NULL,1798188876014689,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'resignation',1798188876014689,2,1,0,NULL,NULL,300000000,302000000,1798568339731416,1);
INSERT INTO tictactoe_games VALUES(4,'timeout',1,3,3,3,0,'player_one_first',100000,0,0,0,NULL,NULL,1798188876036232,'won',NULL,1798188876153960,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,'timeout',1798188876153960,2,0,0,NULL,NULL,NULL,NULL,1798568339731418,1);
INSERT INTO tictactoe_games VALUES(5,'seated',1,3,3,3,0,'player_one_first',0,0,0,0,'TlgPqKkITHCE9KPmkHnYR1:b6dfb7a7fa390d7d817edc6b557a30214abd5eeac72b91ff1b722c8f4b19925f','1u2bJCpYEEsZjDEy7DsJWs:d28422991a9c3ec715e75979e4bfa8be0c63214719ea65f606f27a1e1d105efe',1798188876559004,'in_progress',NULL,1798188876582371,0,0,0,0,'','',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798568339731420,1);
INSERT INTO tictactoe_games VALUES(7,'gravity',2,2,3,2,0,'player_one_first',0,0,0,0,NULL,NULL,1798568339766616,'won',NULL,1798568339791354,0,1,0,0,'','',NULL,NULL,'ada','bob',NULL,'line',1798568339791354,1,3,0,'1,1 1,2','1,2',NULL,NULL,1798568339791649,0);
INSERT INTO tictactoe_games VALUES(8,'renju',2,5,6,5,0,'player_one_first',0,0,0,0,NULL,NULL,1798568339800309,'won',NULL,1798568339871950,0,0,1,1,'0,1 4,5','FORBIDDEN_MOVE: (0, 3) would make an overline, which renju forbids to player 1',0,3,'bob','cy',NULL,'illegal_move',1798568339871950,2,10,0,NULL,NULL,NULL,NULL,1798568339872846,0);
INSERT INTO tictactoe_games VALUES(9,'agreed',2,3,3,3,0,'player_one_first',0,300000000,2000000,600000000,NULL,NULL,1798568339880232,'drawn',NULL,1798568339993725,20000000,0,0,0,'','dead position',NULL,NULL,'cy','ada',NULL,'agreed_draw',1798568339993725,0,4,1,NULL,NULL,302000000,304000000,1798568339994030,0);
INSERT INTO tictactoe_games VALUES(10,'playing',2,3,3,3,0,'player_one_first',0,0,0,0,'dOclF0wKNtx3Hmk5Pm2qhI:0ebf1b51d8d253d3c86ebfda92ba8771a4618f54a23204809415ec942a45cc36','gWXtYMcbD3nNfF7OujpblJ:4ee969895e5bddac8b0ab51292a448f4017b54c44e5f8bce7f1694dfe00e38ae',1798568339925427,'in_progress',NULL,1798568339925427,0,0,0,0,'1,1','',NULL,NULL,'ada','bob','7DxmBiLnFdrZQsKyVDhk06:836c7ccb054df584b93599b76a1ff1e9b49604a8780c4f4e0516fb0e2818e22e',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798568339925770,0);
INSERT INTO tictactoe_games VALUES(11,'dropped',2,1,3,3,0,'alternate',0,0,0,0,NULL,NULL,1798568339966272,'won',NULL,1798568339979666,0,1,0,1,'','COLUMN_FULL: col 2 is full',NULL,2,NULL,NULL,NULL,'illegal_move',1798568339979666,1,1,0,NULL,'0,2',NULL,NULL,1798568339980078,0);
INSERT INTO tictactoe_games VALUES(12,'forfeit',2,3,3,3,0,'player_one_first',0,0,0,0,NULL,NULL,1798568340003829,'won',NULL,1798568340012552,0,0,0,0,'','no show',NULL,NULL,'bob','ada',NULL,'forfeit',1798568340012552,2,0,0,NULL,NULL,NULL,NULL,1798568340012981,0);
INSERT INTO tictactoe_games VALUES(13,'aborted',2,3,3,3,0,'player_one_first',0,0,0,0,NULL,NULL,1798568340019879,'aborted',NULL,1798568340033264,0,0,0,0,'','a0b1é',NULL,NULL,'ada','cy',NULL,'aborted',1798568340033264,0,1,0,NULL,NULL,NULL,NULL,1798568340033527,0);
CREATE TABLE tictactoe_entries (
  game_key BIGINT NOT NULL,
  number INTEGER NOT NULL,
  kind TEXT NOT NULL,
  player SMALLINT NOT NULL,
  row_index SMALLINT,
  col_index SMALLINT,
  time_us BIGINT NOT NULL,
  PRIMARY KEY (game_key, number)
) WITHOUT ROWID;
INSERT INTO tictactoe_entries VALUES(1,1,'move',2,0,0,1798188875786215);
INSERT INTO tictactoe_entries VALUES(1,2,'move',2,0,2,1798188875808178);
INSERT INTO tictactoe_entries VALUES(1,3,'move',2,0,1,1798188875830598);
INSERT INTO tictactoe_entries VALUES(1,4,'move',1,1,4,1798188875853292);
INSERT INTO tictactoe_entries VALUES(1,5,'move',1,1,3,1798188875873822);
INSERT INTO tictactoe_entries VALUES(2,1,'move',2,0,0,1798188875921545);
INSERT INTO tictactoe_entries VALUES(2,2,'move',1,0,1,1798188875943156);
INSERT INTO tictactoe_entries VALUES(3,1,'move',2,1,1,1798188875990798);
INSERT INTO tictactoe_entries VALUES(3,2,'resignation',1,NULL,NULL,1798188876014689);
INSERT INTO tictactoe_entries VALUES(4,1,'timeout',1,NULL,NULL,1798188876153960);
INSERT INTO tictactoe_entries VALUES(5,1,'move',1,0,0,1798188876582371);
INSERT INTO tictactoe_entries VALUES(7,1,'move',1,1,1,1798568339777215);
INSERT INTO tictactoe_entries VALUES(7,2,'move',2,0,1,1798568339784071);
INSERT INTO tictactoe_entries VALUES(7,3,'move',1,1,2,1798568339791354);
INSERT INTO tictactoe_entries VALUES(8,1,'move',1,0,1,1798568339800309);
INSERT INTO tictactoe_entries VALUES(8,2,'move',2,4,5,1798568339800309);
INSERT INTO tictactoe_entries VALUES(8,3,'move',1,0,0,1798568339808457);
INSERT INTO tictactoe_entries VALUES(8,4,'move',2,4,0,1798568339815879);
INSERT INTO tictactoe_entries VALUES(8,5,'move',1,0,2,1798568339824201);
INSERT INTO tictactoe_entries VALUES(8,6,'move',2,4,1,1798568339831851);
INSERT INTO tictactoe_entries VALUES(8,7,'move',1,0,4,1798568339839988);
INSERT INTO tictactoe_entries VALUES(8,8,'move',2,2,2,1798568339847853);
INSERT INTO tictactoe_entries VALUES(8,9,'move',1,0,5,1798568339855961);
INSERT INTO tictactoe_entries VALUES(8,10,'move',2,3,4,1798568339863875);
INSERT INTO tictactoe_entries VALUES(8,11,'illegal_move',1,NULL,NULL,1798568339871950);
INSERT INTO tictactoe_entries VALUES(9,1,'move',1,1,1,1798568339892203);
INSERT INTO tictactoe_entries VALUES(9,2,'move',2,0,0,1798568339900074);
INSERT INTO tictactoe_entries VALUES(9,3,'take_back',2,0,0,1798568339907890);
INSERT INTO tictactoe_entries VALUES(9,4,'move',2,0,2,1798568339915888);
INSERT INTO tictactoe_entries VALUES(9,5,'agreed_draw',0,NULL,NULL,1798568339993725);
INSERT INTO tictactoe_entries VALUES(10,1,'move',1,1,1,1798568339925427);
INSERT INTO tictactoe_entries VALUES(10,2,'move',2,0,1,1798568339932470);
INSERT INTO tictactoe_entries VALUES(10,3,'take_back',2,0,1,1798568339939756);
INSERT INTO tictactoe_entries VALUES(10,4,'move',2,2,0,1798568339947971);
INSERT INTO tictactoe_entries VALUES(11,1,'move',1,0,2,1798568339973324);
INSERT INTO tictactoe_entries VALUES(11,2,'illegal_move',2,NULL,NULL,1798568339979666);
INSERT INTO tictactoe_entries VALUES(12,1,'forfeit',1,NULL,NULL,1798568340012552);
INSERT INTO tictactoe_entries VALUES(13,1,'move',1,2,2,1798568340029229);
INSERT INTO tictactoe_entries VALUES(13,2,'aborted',0,NULL,NULL,1798568340033264);
CREATE TABLE tictactoe_labels (
  game_key BIGINT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (game_key, name)
) WITHOUT ROWID;
INSERT INTO tictactoe_labels VALUES(10,'cup','autumn');
INSERT INTO tictactoe_labels VALUES(7,'cup','spring');
INSERT INTO tictactoe_labels VALUES(8,'cup','spring');
INSERT INTO tictactoe_labels VALUES(1,'odd','a0b1');
INSERT INTO tictactoe_labels VALUES(1,'room','café');
CREATE TABLE tictactoe_probe (filler TEXT NOT NULL);
CREATE TABLE tictactoe_feed (id INTEGER NOT NULL PRIMARY KEY, last_position BIGINT NOT NULL);
INSERT INTO tictactoe_feed VALUES(1,1798568340048384);
CREATE TABLE tictactoe_deleted (game_key BIGINT NOT NULL PRIMARY KEY) WITHOUT ROWID;
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('tictactoe_games',14);
CREATE INDEX tictactoe_games_by_state ON tictactoe_games (state, game_key);
CREATE INDEX tictactoe_games_by_deadline ON tictactoe_games (deadline_bound_us)
  WHERE deadline_bound_us IS NOT NULL;
CREATE INDEX tictactoe_games_by_activity ON tictactoe_games (activity_bound_us)
  WHERE deadline_bound_us IS NULL;
CREATE INDEX tictactoe_labels_by_value ON tictactoe_labels (name, value, game_key);
CREATE INDEX tictactoe_games_by_player_1 ON tictactoe_games (player_1, game_key)
  WHERE player_1 IS NOT NULL;
CREATE INDEX tictactoe_games_by_player_2 ON tictactoe_games (player_2, game_key)
  WHERE player_2 IS NOT NULL;
CREATE INDEX tictactoe_games_by_position ON tictactoe_games (feed_position)
  WHERE feed_position <> 0;
CREATE INDEX tictactoe_games_unplaced ON tictactoe_games (activity_bound_us)
  WHERE feed_position IS NULL OR (state <> 'in_progress' AND end_reason IS NULL);
COMMIT;
