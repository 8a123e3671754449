-- A database of schema version 1. Every later server must open it, so never edit it.
PRAGMA application_id = 1414812743;
PRAGMA user_version = 1;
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
);
INSERT INTO tictactoe_games VALUES(1,'line',1,2,5,2,1,'free',0,0,0,0,NULL,NULL,1798188875759552,'won',NULL,1798188875873822);
INSERT INTO tictactoe_games VALUES(2,'draw',1,1,2,2,0,'alternate',0,0,0,0,NULL,NULL,1798188875894553,'drawn',NULL,1798188875943156);
INSERT INTO tictactoe_games VALUES(3,'resigned',1,3,3,3,0,'player_two_first',30000000,300000000,2000000,600000000,NULL,NULL,1798188875966918,'won',NULL,1798188876014689);
INSERT INTO tictactoe_games VALUES(4,'timeout',1,3,3,3,0,'player_one_first',100000,0,0,0,NULL,NULL,1798188876036232,'won',NULL,1798188876153960);
INSERT INTO tictactoe_games VALUES(5,'seated',1,3,3,3,0,'player_one_first',0,0,0,0,'TlgPqKkITHCE9KPmkHnYR1:b6dfb7a7fa390d7d817edc6b557a30214abd5eeac72b91ff1b722c8f4b19925f','1u2bJCpYEEsZjDEy7DsJWs:d28422991a9c3ec715e75979e4bfa8be0c63214719ea65f606f27a1e1d105efe',1798188876559004,'in_progress',NULL,1798188876559004);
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
CREATE TABLE tictactoe_labels (
  game_key BIGINT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (game_key, name)
) WITHOUT ROWID;
INSERT INTO tictactoe_labels VALUES(1,'odd','a0b1');
INSERT INTO tictactoe_labels VALUES(1,'room','café');
CREATE TABLE tictactoe_probe (filler TEXT NOT NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('tictactoe_games',6);
CREATE INDEX tictactoe_games_by_state ON tictactoe_games (state, game_key);
CREATE INDEX tictactoe_games_by_deadline ON tictactoe_games (deadline_bound_us)
  WHERE deadline_bound_us IS NOT NULL;
CREATE INDEX tictactoe_games_by_activity ON tictactoe_games (activity_bound_us)
  WHERE deadline_bound_us IS NULL;
CREATE INDEX tictactoe_labels_by_value ON tictactoe_labels (name, value, game_key);
COMMIT;
