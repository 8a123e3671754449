-- A database of schema version 1. Every later server must open it, so never edit it.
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
CREATE TABLE public.tictactoe_entries (
    game_key bigint NOT NULL,
    number integer NOT NULL,
    kind text NOT NULL,
    player smallint NOT NULL,
    row_index smallint,
    col_index smallint,
    time_us bigint NOT NULL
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
    activity_bound_us bigint NOT NULL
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
CREATE TABLE public.tictactoe_schema (
    version integer
);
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
\.
COPY public.tictactoe_games (game_key, game_id, format, row_count, col_count, win_length, exact_length, turn_order, per_move_us, total_us, increment_us, start_delay_us, seat_hash_1, seat_hash_2, create_time_us, state, deadline_bound_us, activity_bound_us) FROM stdin;
1	line	1	2	5	2	1	free	0	0	0	0	\N	\N	1798188877653128	won	\N	1798188877773428
2	draw	1	1	2	2	0	alternate	0	0	0	0	\N	\N	1798188877796522	drawn	\N	1798188877838400
3	resigned	1	3	3	3	0	player_two_first	30000000	300000000	2000000	600000000	\N	\N	1798188877860126	won	\N	1798188877903404
4	timeout	1	3	3	3	0	player_one_first	100000	0	0	0	\N	\N	1798188877926601	won	\N	1798188878100118
5	seated	1	3	3	3	0	player_one_first	0	0	0	0	YHdWJPgl03gwKEu4DV4ZtS:11f5aaa412fcd58b87628eb2c2f1ef6b2ef4aef86bdf496edf692e922044a325	XWUBY8a3cG9sZ5wgz5GeGN:1b98616bd8fa7398c7438b9f2b2ef9d38d2fad86e6e2a2ddee285e51a4b783a7	1798188878448929	in_progress	\N	1798188878448929
\.
COPY public.tictactoe_labels (game_key, name, value) FROM stdin;
1	odd	a0b1
1	room	café
\.
COPY public.tictactoe_probe (filler) FROM stdin;
\.
COPY public.tictactoe_schema (version) FROM stdin;
1
\.
SELECT pg_catalog.setval('public.tictactoe_games_game_key_seq', 6, true);
ALTER TABLE ONLY public.tictactoe_entries
    ADD CONSTRAINT tictactoe_entries_pkey PRIMARY KEY (game_key, number);
ALTER TABLE ONLY public.tictactoe_games
    ADD CONSTRAINT tictactoe_games_game_id_key UNIQUE (game_id);
ALTER TABLE ONLY public.tictactoe_games
    ADD CONSTRAINT tictactoe_games_pkey PRIMARY KEY (game_key);
ALTER TABLE ONLY public.tictactoe_labels
    ADD CONSTRAINT tictactoe_labels_pkey PRIMARY KEY (game_key, name);
CREATE INDEX tictactoe_games_by_activity ON public.tictactoe_games USING btree (activity_bound_us) WHERE (deadline_bound_us IS NULL);
CREATE INDEX tictactoe_games_by_deadline ON public.tictactoe_games USING btree (deadline_bound_us) WHERE (deadline_bound_us IS NOT NULL);
CREATE INDEX tictactoe_games_by_state ON public.tictactoe_games USING btree (state, game_key);
CREATE INDEX tictactoe_labels_by_value ON public.tictactoe_labels USING btree (name, value, game_key);
