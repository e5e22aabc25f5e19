BEGIN TRANSACTION;
CREATE TABLE adjustments (
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	deadline BIGINT, 
	mark DOUBLE, 
	comment TEXT NOT NULL, 
	changed_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, guild_id, challenge)
);
INSERT INTO "adjustments" VALUES(8,2000,'square',NULL,87.5,'Tidy.',4102444800);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('9');
CREATE TABLE arena_games (
	arena_id TEXT NOT NULL, 
	black INTEGER NOT NULL, 
	white INTEGER NOT NULL, 
	winner INTEGER, 
	moves TEXT NOT NULL, 
	ending TEXT NOT NULL, 
	fault TEXT, 
	PRIMARY KEY (arena_id, black, white), 
	FOREIGN KEY(arena_id, black) REFERENCES arena_players (arena_id, number) ON DELETE CASCADE, 
	FOREIGN KEY(arena_id, white) REFERENCES arena_players (arena_id, number) ON DELETE CASCADE
);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',3,1,NULL,'9-14 21-17 14x21 22-17 10-14 17x10 7x14 23-18 14x23 26x19 11-15 19x10 6x15 24-19 15x24 27x20 12-16 20x11 8x15 25-22 15-19 22-17 5-9 17-13 19-23 13x6 1x10 28-24 10-15 24-19 15x24 29-25 24-28 25-22 3-8 22-17 8-11 17-13 11-15 13-9 15-19 9-5 19-24 5-1 2-7 1-5 7-10 5-1 10-14 1-5 14-18 5-1 18-22 1-5 22-25 5-1 25-29 1-5 29-25 5-1 25-22 1-5 22-18 5-1 18-22 1-5 22-18 5-1 18-15 1-5 15-19 5-1 19-15 1-5 15-18','the same position has come up three times',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',3,2,3,'9-14 22-17 6-9 24-19 14-18 23x14 9x18 25-22 18x25 29x22 10-14 17x10 7x14 22-18 14x23 27x18 5-9 31-27 9-13 18-14 13-17 26-23 17-22 21-17 11-16 14-10 16-20 28-24 8-11 10-6 1x10 17-13 11-15 13-9 22-26 30-25 26-30 9-6 2x9 25-22 9-13 23-18 13-17 22x13 15x22 13-9 30-26 19-15 10x28 27-24 20x27 32x23 26x19 9-6 28-32 6-2 19-15 2-6 12-16 6-9 16-19 9-6 32-27 6-2 27-23 2-6 23-18 6-2 3-7 2x11 15x8','White cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',0,1,0,'9-13 21-17 5-9','White''s program crashed','Call:
```
choose_move([''.o.o.o.o'', ''..o.o.o.'', ''.o.o.o.o'', ''o.......'', ''.x......'', ''..x.x.x.'', ''.x.x.x.x'', ''x.x.x.x.''], [[(4, 1), (3, 2)], [(5, 2), (4, 3)], [(5, 4), (4, 3)], [(5, 4), (4, 5)], [(5, 6), (4, 5)], [(5, 6), (4, 7)], [(6, 1), (5, 0)]])
```
Error:
```
line 2, in choose_move
    return moves[99 if board[7] == ''x.x.x.x.'' and board[5] == ''..x.x.x.'' else 0]
IndexError: list index out of range
```');
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',0,2,2,'9-13 23-18 5-9 27-23 1-5 22-17 13x22 26x17 9-13 17-14 10x17 21x14 5-9 14x5 6-9 5-1 2-6 1x10 7x14 25-21 3-7 24-20 7-10 32-27 10-15 21-17 13x22 31-26 22x31 30-26 15x22 26x10 31x24 28x19 9-13 29-25 11-15 10-7 15x24 7-2 8-11 23-18 4-8 25-22 11-15 18x4 12-16 20x11 13-17 22x13 24-27 4-8 27-31 13-9 31-26 8-4 26-22 11-7 22-17 7-3 17-13 3-7 13x6 2x9','Black cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',0,3,3,'9-13 24-19 5-9 22-18 1-5 18-14 9x18 23x14 10x17 21x14 5-9 14x5 6-9 5-1 2-6 1x10 7x14 26-22 3-7 19-15 11x18 22x15 7-10 15x6 8-11 6-2 4-8 25-22 11-15 27-23 8-11 23-19 15x24 28x19 11-15 19x10 12-16 2-6 13-17 22x13 14-17 6-2 9-14 2-6 14-18 6-2 16-19 13-9 17-21 2-7 18-22 30-26 19-23 26x17 21-25 29x22 23-26 17-14 26-30 7-11 30-25 31-26 25x18 26-23 18x27 32x23','Black cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',1,0,NULL,'9-13 21-17 5-9 17-14 9x18 22x15 10x19 23x16 11x20 24-19 1-5 19-15 5-9 15-10 6x15 25-21 2-6 21-17 13x22 26x17 6-10 17-13 7-11 13x6 3-7 6-1 10-14 1-5 7-10 5-1 11-16 1-5 8-11 5-1 4-8 1-5 14-17 5-1 10-14 1-5 14-18 5-1 15-19 1-5 11-15 5-1 8-11 1-5 17-21 5-1 18-22 1-5 15-18 5-1 11-15 1-5 18-23 27x11 19-23 5-1 16-19 1-5 12-16 5-1 19-24 28x12 20-24 1-5 21-25 30x21 22-25 29x22 23-26 5-1 24-27 31x24 26-30 1-5 30-25 5-1 25x18 1-5 18-14 5-1 14-9 1-5 9-6 5-1 6-2 1-5 2-6 5-1 6-2 1-5 2-6','the same position has come up three times',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',1,2,2,'9-13 24-20 5-9 22-17 13x22 25x18 1-5 27-24 9-13 20-16 11x27 31x24 5-9 24-20 7-11 23-19 2-7 32-27 9-14 18x2 10-14 30-25 7-10 26-22 3-7 22-17 13x22 25x9 10-14 9-6 7-10 29-25 10-15 19x10 11-15 6-1 8-11 1-5 4-8 5-1 11-16 20x4 12-16 27-24 14-17 21x14 15-18 24-20 16-19 10-6 18-22 25x18 19-23 18-15 23-26 4-8 26-30 20-16 30-25 14-9 25-21 8-3 21-17 16-12 17-13 15-10 13-17 28-24 17-13 2-7 13-17 12-8 17-13 8-4 13-17 1-5 17-13 24-19 13-17 4-8 17-13 8-11 13-17 6-1 17-13 19-16 13x8 3x12','Black cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',1,3,3,'9-13 24-19 5-9 22-18 1-5 18-14 9x18 23x14 10x17 21x14 5-9 14x5 6-9 5-1 2-6 1x10 7x14 26-22 3-7 19-15 11x18 22x15 7-10 15x6 8-11 6-1 4-8 25-22 11-15 27-23 8-11 23-19 15x24 28x19 11-15 19x10 12-16 1-5 13-17 22x6 14-17 6-2 16-19 5-9 17-21 32-27 19-23 27x18 21-25 29x22','Black cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',2,0,2,'9-13 21-17 10-15 17-14 11-16 14-9 5x14 22-17 14x21 23-18 15x22 25x18 8-11 18-14 16-20 14-9 7-10 9-5 6-9 24-19 4-8 19-15 11x18 26-22 18x25 29x22 8-11 22-17 13x22 27-23 11-16 23-18 2-6 18-14 9x18 28-24 20x27 31x24 21-25 30x21 10-14 21-17 14x21 24-19 16x23 32-27 23x32','White cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',2,1,1,'9-14 21-17 14x21 22-17 10-14 17x10 7x14 23-18 14x23 26x19 11-16 19-15 16-20 15-10 6x15 24-19 15x24 28x19 20-24 27x20 5-9 19-15 1-5 15-10 2-7 10-6 8-11 6-1 9-14 1-6 3-8 6-1 12-16 1-6 14-18 6-1 18-23 1-6 11-15 20x2 8-11 2-7 11-16 6-1 15-18 1-6 4-8 6-1 5-9 1-5 8-11 5x14 16-20 7x16 18-22 25x18 20-24 14-9 24-27 31x24 21-25 29x22 23-26 30x23','Black cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',2,3,3,'9-13 24-19 6-9 28-24 10-14 22-17 13x22 25x18 7-10 26-22 14-17 22x6 2x9 18-15 11x18 23x7 3x10 27-23 10-14 19-15 1-6 24-19 9-13 31-27 6-10 15x6 8-11 6-2 11-16 19-15 16-19 23x16 12x19 27-23 19x26 30x23 14-17 21x14 13-17 23-19 4-8 19-16 17-21 16-12 8-11 15x8 21-25 29x22 5-9 14x5','Black cannot move',NULL);
INSERT INTO "arena_games" VALUES('ad9591b0bc4b7d96',3,0,NULL,'9-14 21-17 14x21 22-17 10-14 17x10 6x15 23-18 15x22 25x18 11-15 18x11 8x15 24-19 15x24 27x20 12-16 20x11 7x16 26-22 16-19 22-17 5-9 17-13 19-23 13x6 1x10 28-24 10-15 24-19 15x24 29-25 24-28 25-22 2-6 22-17 6-10 17-13 10-15 13-9 15-19 9-5 19-24 5-1 4-8 1-5 8-11 5-1 11-15 1-5 15-18 5-1 18-22 1-5 22-25 5-1 25-29 1-5 29-25 5-1 25-22 1-5 22-18 5-1 18-15 1-5 15-10 5-1 10-14 1-5 14-10 5-1 10-14 1-5 14-18 5-1 18-14','the same position has come up three times',NULL);
CREATE TABLE arena_players (
	arena_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	user_id BIGINT, 
	submission INTEGER, 
	level TEXT, 
	PRIMARY KEY (arena_id, number), 
	FOREIGN KEY(arena_id) REFERENCES arenas (id) ON DELETE CASCADE
);
INSERT INTO "arena_players" VALUES('ad9591b0bc4b7d96',0,'user7',7,3,NULL);
INSERT INTO "arena_players" VALUES('ad9591b0bc4b7d96',1,'user8',8,4,NULL);
INSERT INTO "arena_players" VALUES('ad9591b0bc4b7d96',2,'Easy bot',NULL,NULL,'easy');
INSERT INTO "arena_players" VALUES('ad9591b0bc4b7d96',3,'Medium bot',NULL,NULL,'medium');
CREATE TABLE arenas (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	started_at BIGINT NOT NULL, 
	busy_at BIGINT, 
	is_posted BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "arenas" VALUES('ad9591b0bc4b7d96',2000,3000,4102444800,NULL,1);
CREATE TABLE assignments (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	section TEXT NOT NULL, 
	opens_at BIGINT, 
	deadline BIGINT, 
	closes_at BIGINT, 
	takes_answers BOOLEAN NOT NULL, 
	channel_id BIGINT, 
	remind_at BIGINT, 
	PRIMARY KEY (guild_id, challenge, section)
);
INSERT INTO "assignments" VALUES(2000,'mine','',NULL,4102444800,NULL,1,NULL,NULL);
INSERT INTO "assignments" VALUES(2000,'square','Lab B',NULL,4102444800,4102531200,1,3000,4102358400);
CREATE TABLE canvas_columns (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	heading TEXT NOT NULL, 
	PRIMARY KEY (guild_id, challenge)
);
INSERT INTO "canvas_columns" VALUES(2000,'die','Die (1234)');
CREATE TABLE games (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	style TEXT NOT NULL, 
	level TEXT, 
	version INTEGER NOT NULL, 
	rematched BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	state TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE held (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	size INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "held" VALUES('ec868593652f99c8',1,4102444800,10000,'{"format":1,"name":"die","times":{"opens_at":null,"deadline":"none","closes_at":null},"section":null,"answers":null,"is_confirmed":false}');
CREATE TABLE join_tries (
	id TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	first_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "join_tries" VALUES('e40dc33d8fdead49',1,4102444800);
INSERT INTO "join_tries" VALUES('a9b9e3629b5f12a9',1,4102444800);
CREATE TABLE own_challenges (
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	brief TEXT NOT NULL, 
	source TEXT NOT NULL, summary TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (guild_id, name)
);
INSERT INTO "own_challenges" VALUES(2000,'mine',0,'{"format":1,"name":"mine","function":"dice_moves","parameters":["first","second"],"statement":"Count the pips in a roll.\n`first` and `second` are two dice, each from 1 to 6. Return their sum. A double is played twice,\nso it counts twice.","examples":[{"arguments":[6,5],"expected":11},{"arguments":[3,3],"expected":12}],"seconds":3}','"""A teacher''s own challenge. Change it, then attach it to /class add."""

import random

NAME = "mine"
FUNCTION = "dice_moves"

STATEMENT = """Count the pips in a roll.
`first` and `second` are two dice, each from 1 to 6. Return their sum. A double is played twice,
so it counts twice."""

# Each case lists the arguments. Students see the first two as examples.
CASES = [[6, 5], [3, 3], [1, 1], [1, 2]]


def solution(first, second):
    return (first + second) * (2 if first == second else 1)


# Optional: called 30 times for each submission, so that answers cannot be hard-coded.
def random_case():
    return [random.randint(1, 6), random.randint(1, 6)]
','Count the pips in a roll.');
INSERT INTO "own_challenges" VALUES(2000,'square',0,'{"format":2,"name":"square","shape":"function","summary":"Multiply n by itself.","statement":"Multiply n by itself.","starter":"def square(n):\n    # Work out the answer, and return it.\n    return None\n","examples":[{"given":"square(2)","answer":4},{"given":"square(3)","answer":9}],"files":{},"seconds":3}','NAME, FUNCTION, STATEMENT = "square", "square", "Multiply n by itself."
CASES = [[2], [3], [4], [0]]
def solution(n): return n * n
','Multiply n by itself.');
CREATE TABLE preferences (
	user_id BIGINT NOT NULL, 
	style TEXT, 
	home TEXT NOT NULL, 
	used_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id)
);
CREATE TABLE quizzes (
	id TEXT NOT NULL, 
	author_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	closes_at BIGINT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	question TEXT NOT NULL, author_name TEXT, announce_at BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE regrades (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	id TEXT NOT NULL, 
	started_at BIGINT NOT NULL, 
	busy_at BIGINT, 
	done INTEGER NOT NULL, 
	last INTEGER NOT NULL, 
	passed_over TEXT NOT NULL, 
	results_before TEXT, 
	PRIMARY KEY (guild_id, challenge)
);
INSERT INTO "regrades" VALUES(2000,'square','5d1c0f3a9e7b2468',4102444800,NULL,2,2,'','{"format":1,"results":[{"submission":2,"result":"2 of 4"}]}');
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, review TEXT, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
CREATE TABLE replays (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	games INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	review TEXT, 
	PRIMARY KEY (id)
);
CREATE TABLE roster (
	id INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	listed_at BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	first_name TEXT NOT NULL, 
	last_name TEXT NOT NULL, 
	number TEXT NOT NULL, 
	email TEXT NOT NULL, 
	login TEXT NOT NULL, 
	canvas_id TEXT NOT NULL, 
	section TEXT NOT NULL, 
	user_id BIGINT, 
	user_name TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "roster" VALUES(1,2000,4102444800,'Arden, Ann','','','00451','','ann@example.org','11','Lab A',7,'user7');
INSERT INTO "roster" VALUES(2,2000,4102444800,'Bröst, Bob','','','00452','','bob@example.org','12','Lab B',8,'user8');
INSERT INTO "roster" VALUES(3,2000,4102444800,'Cole, Cy','','','00453','','cy@example.org','13','Lab A and Lab B',NULL,NULL);
INSERT INTO "roster" VALUES(4,2000,4102444799,'Dunn','','','00454','','di@example.org','15','Lab B',NULL,NULL);
CREATE TABLE seats (
	game_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	pressed_at BIGINT, 
	result TEXT, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE submissions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	challenge TEXT NOT NULL, 
	submitted_at BIGINT NOT NULL, 
	way TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	passed INTEGER, 
	total INTEGER, 
	failure TEXT, 
	cost INTEGER, 
	code TEXT NOT NULL
, inputs_key TEXT);
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102444800,'python',53,24,24,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))',NULL);
INSERT INTO "submissions" VALUES(2,2000,8,'user8','square',4102444800,'python',27,4,4,NULL,NULL,'def square(n): return n * n',NULL);
INSERT INTO "submissions" VALUES(3,2000,7,'user7','choose-move',4102444800,'python',34,36,36,NULL,NULL,'def choose_move(b, m): return m[0]',NULL);
INSERT INTO "submissions" VALUES(4,2000,8,'user8','choose-move',4102444800,'python',111,36,36,NULL,NULL,'def choose_move(board, moves):
    return moves[99 if board[7] == ''x.x.x.x.'' and board[5] == ''..x.x.x.'' else 0]',NULL);
CREATE TABLE teachers (
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, guild_id)
);
INSERT INTO "teachers" VALUES(1,2000,4102444800);
CREATE TABLE time_zones (
	guild_id BIGINT NOT NULL, 
	zone TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "time_zones" VALUES(2000,'Europe/Berlin');
CREATE TABLE votes (
	quiz_id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	choice INTEGER NOT NULL, user_name TEXT, 
	PRIMARY KEY (quiz_id, user_id), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
CREATE INDEX ix_submissions_submitted_at ON submissions (submitted_at);
CREATE INDEX ix_submissions_student ON submissions (user_id, submitted_at, size);
CREATE INDEX ix_quizzes_closes_at ON quizzes (closes_at);
CREATE INDEX ix_quizzes_author_id ON quizzes (author_id);
CREATE INDEX ix_votes_user_id ON votes (user_id);
CREATE INDEX ix_replays_user_id ON replays (user_id);
CREATE INDEX ix_replays_created_at ON replays (created_at);
CREATE INDEX ix_games_expires_at ON games (expires_at);
CREATE INDEX ix_seats_user_id ON seats (user_id);
CREATE INDEX ix_quizzes_announce_at ON quizzes (announce_at);
CREATE INDEX ix_submissions_marks ON submissions (guild_id, challenge, user_id, cost, passed, total, submitted_at, failure);
CREATE INDEX ix_submissions_ungraded ON submissions (total, submitted_at) WHERE total IS NULL;
CREATE INDEX ix_preferences_used_at ON preferences (used_at);
CREATE INDEX ix_held_expires_at ON held (expires_at);
CREATE INDEX ix_held_user_id ON held (user_id);
CREATE INDEX ix_roster_guild_id ON roster (guild_id);
CREATE INDEX ix_roster_listed_at ON roster (listed_at);
CREATE UNIQUE INDEX ix_roster_member ON roster (user_id, guild_id);
CREATE INDEX ix_teachers_seen_at ON teachers (seen_at);
CREATE INDEX ix_teachers_guild_id ON teachers (guild_id);
CREATE INDEX ix_join_tries_first_at ON join_tries (first_at);
CREATE INDEX ix_assignments_remind_at ON assignments (remind_at);
CREATE INDEX ix_adjustments_changed_at ON adjustments (changed_at);
CREATE INDEX ix_adjustments_guild_id ON adjustments (guild_id);
CREATE INDEX ix_regrades_started_at ON regrades (started_at);
CREATE INDEX ix_arenas_guild_id ON arenas (guild_id);
CREATE INDEX ix_arenas_started_at ON arenas (started_at);
CREATE INDEX ix_arena_players_user_id ON arena_players (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',4);
COMMIT;
