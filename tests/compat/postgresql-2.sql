-- A database of schema version 2. Every later server must open it, so never edit it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.tictactoe_deleted (
    game_key bigint NOT NULL
);
CREATE TABLE public.tictactoe_entries (
    game_key bigint NOT NULL,
    number integer NOT NULL,
    kind text NOT NULL,
    player smallint NOT NULL,
    row_index smallint,
    col_index smallint,
    time_us bigint NOT NULL
);
CREATE TABLE public.tictactoe_feed (
    id integer NOT NULL,
    last_position bigint NOT NULL
);
CREATE TABLE public.tictactoe_games (
    game_key bigint NOT NULL,
    game_id text NOT NULL,
    format integer NOT NULL,
    row_count integer NOT NULL,
    col_count integer NOT NULL,
    win_length integer NOT NULL,
    exact_length integer NOT NULL,
    turn_order text NOT NULL,
    per_move_us bigint NOT NULL,
    total_us bigint NOT NULL,
    increment_us bigint NOT NULL,
    start_delay_us bigint NOT NULL,
    seat_hash_1 text,
    seat_hash_2 text,
    create_time_us bigint NOT NULL,
    state text NOT NULL,
    deadline_bound_us bigint,
    activity_bound_us bigint NOT NULL,
    outage_grace_us bigint DEFAULT 0 NOT NULL,
    gravity integer DEFAULT 0 NOT NULL,
    renju integer DEFAULT 0 NOT NULL,
    illegal_move_loses integer DEFAULT 0 NOT NULL,
    opening text DEFAULT ''::text NOT NULL,
    note text DEFAULT ''::text NOT NULL,
    illegal_row integer,
    illegal_col integer,
    player_1 text,
    player_2 text,
    watch_hash text,
    end_reason text,
    end_time_us bigint,
    winner smallint,
    move_count integer,
    taken_back integer,
    winning_line text,
    last_cell text,
    time_left_1_us bigint,
    time_left_2_us bigint,
    feed_position bigint,
    placed_late integer DEFAULT 1 NOT NULL
);
ALTER TABLE public.tictactoe_games ALTER COLUMN game_key ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.tictactoe_games_game_key_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.tictactoe_labels (
    game_key bigint NOT NULL,
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.tictactoe_probe (
    filler text NOT NULL
);
ALTER TABLE ONLY public.tictactoe_probe REPLICA IDENTITY FULL;
CREATE TABLE public.tictactoe_schema (
    version integer
);
ALTER TABLE ONLY public.tictactoe_schema REPLICA IDENTITY FULL;
COPY public.tictactoe_deleted (game_key) FROM stdin;
\.
COPY public.tictactoe_entries (game_key, number, kind, player, row_index, col_index, time_us) FROM stdin;
1	1	move	2	0	0	1798188877679577
1	2	move	2	0	2	1798188877701482
1	3	move	2	0	1	1798188877730886
1	4	move	1	1	4	1798188877752846
1	5	move	1	1	3	1798188877773428
2	1	move	2	0	0	1798188877817805
2	2	move	1	0	1	1798188877838400
3	1	move	2	1	1	1798188877881795
3	2	resignation	1	\N	\N	1798188877903404
4	1	timeout	1	\N	\N	1798188878100118
5	1	move	1	0	0	1798188878475470
7	1	move	1	1	1	1798568341441501
7	2	move	2	0	1	1798568341452350
7	3	move	1	1	2	1798568341466649
8	1	move	1	0	1	1798568341477711
8	2	move	2	4	5	1798568341477711
8	3	move	1	0	0	1798568341493946
8	4	move	2	4	0	1798568341503831
8	5	move	1	0	2	1798568341514825
8	6	move	2	4	1	1798568341529866
8	7	move	1	0	4	1798568341543006
8	8	move	2	2	2	1798568341553815
8	9	move	1	0	5	1798568341566415
8	10	move	2	3	4	1798568341578512
8	11	illegal_move	1	\N	\N	1798568341590524
9	1	move	1	1	1	1798568341615242
9	2	move	2	0	0	1798568341630123
9	3	take_back	2	0	0	1798568341641886
9	4	move	2	0	2	1798568341655133
10	1	move	1	1	1	1798568341666687
10	2	move	2	0	1	1798568341681203
10	3	take_back	2	0	1	1798568341691201
10	4	move	2	2	0	1798568341701581
11	1	move	1	0	2	1798568341730406
11	2	illegal_move	2	\N	\N	1798568341738894
9	5	agreed_draw	0	\N	\N	1798568341761649
12	1	forfeit	1	\N	\N	1798568341783864
13	1	move	1	2	2	1798568341805062
13	2	aborted	0	\N	\N	1798568341811507
\.
COPY public.tictactoe_feed (id, last_position) FROM stdin;
1	1798568341835595
\.
COPY public.tictactoe_games (game_key, game_id, format, row_count, col_count, win_length, exact_length, turn_order, per_move_us, total_us, increment_us, start_delay_us, seat_hash_1, seat_hash_2, create_time_us, state, deadline_bound_us, activity_bound_us, outage_grace_us, gravity, renju, illegal_move_loses, opening, note, illegal_row, illegal_col, player_1, player_2, watch_hash, end_reason, end_time_us, winner, move_count, taken_back, winning_line, last_cell, time_left_1_us, time_left_2_us, feed_position, placed_late) FROM stdin;
10	playing	2	3	3	3	0	player_one_first	0	0	0	0	mCGl0122DWo0XrRryX2FUc:33122f2291297389b7e3226d3500730767f372598e0b3fec60019246dcc3a71d	xN25w4yZYLLTyY5reNzX7w:5ad5c0005ad431024f8d0a627fcf9443a29b75f46010a24650a274b1bc813fed	1798568341666687	in_progress	\N	1798568341666687	0	0	0	0	1,1		\N	\N	ada	bob	S5YRntPM1s2inxXpPv72xd:5b48ff85810db9fa0e43d44e945d446c13b9ae312b05105972aaa10588d399ec	\N	\N	\N	\N	\N	\N	\N	\N	\N	1798568341666793	0
1	line	1	2	5	2	1	free	0	0	0	0	\N	\N	1798188877653128	won	\N	1798188877773428	0	0	0	0			\N	\N	\N	\N	\N	line	1798188877773428	1	5	0	1,3 1,4	\N	\N	\N	1798568341282043	1
2	draw	1	1	2	2	0	alternate	0	0	0	0	\N	\N	1798188877796522	drawn	\N	1798188877838400	0	0	0	0			\N	\N	\N	\N	\N	board_full	1798188877838400	0	2	0	\N	\N	\N	\N	1798568341282045	1
3	resigned	1	3	3	3	0	player_two_first	30000000	300000000	2000000	600000000	\N	\N	1798188877860126	won	\N	1798188877903404	0	0	0	0			\N	\N	\N	\N	\N	resignation	1798188877903404	2	1	0	\N	\N	300000000	302000000	1798568341282047	1
4	timeout	1	3	3	3	0	player_one_first	100000	0	0	0	\N	\N	1798188877926601	won	\N	1798188878100118	0	0	0	0			\N	\N	\N	\N	\N	timeout	1798188878100118	2	0	0	\N	\N	\N	\N	1798568341282049	1
5	seated	1	3	3	3	0	player_one_first	0	0	0	0	YHdWJPgl03gwKEu4DV4ZtS:11f5aaa412fcd58b87628eb2c2f1ef6b2ef4aef86bdf496edf692e922044a325	XWUBY8a3cG9sZ5wgz5GeGN:1b98616bd8fa7398c7438b9f2b2ef9d38d2fad86e6e2a2ddee285e51a4b783a7	1798188878448929	in_progress	\N	1798188878475470	0	0	0	0			\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	\N	1798568341282051	1
7	gravity	2	2	3	2	0	player_one_first	0	0	0	0	\N	\N	1798568341428089	won	\N	1798568341466649	0	1	0	0			\N	\N	ada	bob	\N	line	1798568341466649	1	3	0	1,1 1,2	1,2	\N	\N	1798568341466782	0
8	renju	2	5	6	5	0	player_one_first	0	0	0	0	\N	\N	1798568341477711	won	\N	1798568341590524	0	0	1	1	0,1 4,5	FORBIDDEN_MOVE: (0, 3) would make an overline, which renju forbids to player 1	0	3	bob	cy	\N	illegal_move	1798568341590524	2	10	0	\N	\N	\N	\N	1798568341590683	0
11	dropped	2	1	3	3	0	alternate	0	0	0	0	\N	\N	1798568341723465	won	\N	1798568341738894	0	1	0	1		COLUMN_FULL: col 2 is full	\N	2	\N	\N	\N	illegal_move	1798568341738894	1	1	0	\N	0,2	\N	\N	1798568341739125	0
9	agreed	2	3	3	3	0	player_one_first	0	300000000	2000000	600000000	\N	\N	1798568341602078	drawn	\N	1798568341761649	20000000	0	0	0		dead position	\N	\N	cy	ada	\N	agreed_draw	1798568341761649	0	4	1	\N	\N	302000000	304000000	1798568341761855	0
12	forfeit	2	3	3	3	0	player_one_first	0	0	0	0	\N	\N	1798568341771898	won	\N	1798568341783864	0	0	0	0		no show	\N	\N	bob	ada	\N	forfeit	1798568341783864	2	0	0	\N	\N	\N	\N	1798568341784083	0
13	aborted	2	3	3	3	0	player_one_first	0	0	0	0	\N	\N	1798568341794291	aborted	\N	1798568341811507	0	0	0	0		a0b1é	\N	\N	ada	cy	\N	aborted	1798568341811507	0	1	0	\N	\N	\N	\N	1798568341811725	0
\.
COPY public.tictactoe_labels (game_key, name, value) FROM stdin;
1	odd	a0b1
1	room	café
7	cup	spring
8	cup	spring
10	cup	autumn
\.
COPY public.tictactoe_probe (filler) FROM stdin;
\.
COPY public.tictactoe_schema (version) FROM stdin;
2
\.
SELECT pg_catalog.setval('public.tictactoe_games_game_key_seq', 14, true);
ALTER TABLE ONLY public.tictactoe_deleted
    ADD CONSTRAINT tictactoe_deleted_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.tictactoe_entries
    ADD CONSTRAINT tictactoe_entries_pkey PRIMARY KEY (game_key, number);
ALTER TABLE ONLY public.tictactoe_feed
    ADD CONSTRAINT tictactoe_feed_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tictactoe_games
    ADD CONSTRAINT tictactoe_games_game_id_key UNIQUE (game_id);
ALTER TABLE ONLY public.tictactoe_games
    ADD CONSTRAINT tictactoe_games_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.tictactoe_labels
    ADD CONSTRAINT tictactoe_labels_pkey PRIMARY KEY (game_key, name);
CREATE INDEX tictactoe_games_by_activity ON public.tictactoe_games USING btree (activity_bound_us) WHERE (deadline_bound_us IS NULL);
CREATE INDEX tictactoe_games_by_deadline ON public.tictactoe_games USING btree (deadline_bound_us) WHERE (deadline_bound_us IS NOT NULL);
CREATE INDEX tictactoe_games_by_player_1 ON public.tictactoe_games USING btree (player_1, game_key) WHERE (player_1 IS NOT NULL);
CREATE INDEX tictactoe_games_by_player_2 ON public.tictactoe_games USING btree (player_2, game_key) WHERE (player_2 IS NOT NULL);
CREATE INDEX tictactoe_games_by_position ON public.tictactoe_games USING btree (feed_position) WHERE (feed_position <> 0);
CREATE INDEX tictactoe_games_by_state ON public.tictactoe_games USING btree (state, game_key);
CREATE INDEX tictactoe_games_unplaced ON public.tictactoe_games USING btree (activity_bound_us) WHERE ((feed_position IS NULL) OR ((state <> 'in_progress'::text) AND (end_reason IS NULL)));
CREATE INDEX tictactoe_labels_by_value ON public.tictactoe_labels USING btree (name, value, game_key);
