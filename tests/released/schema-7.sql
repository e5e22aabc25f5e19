BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('7');
CREATE TABLE assignments (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	deadline BIGINT, 
	PRIMARY KEY (guild_id, challenge)
);
INSERT INTO "assignments" VALUES(2000,'mine',4102444800);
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
INSERT INTO "games" VALUES('455e4c5f761902e1','russian',1,'classic','easy',4,0,4102444800,4102444800,'{"format":2,"variant":"russian","moves":[{"path":[22,18],"captured":0},{"path":[12,16],"captured":0}],"resigned":false,"agreed_draw":false,"chosen":"d4-c5","draw":""}');
CREATE TABLE held (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	size INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "held" VALUES('bb8dbe472f31ab44',7,4102444800,10000,'{"format":1,"game":"checkers","frames":["bB0,1ffa40000,1ffe,0,ws,0","bW0,1ffa40000,97fe,0,lp,0","bB0,1ffa00800,17fe,0,sl,8000"]}');
CREATE TABLE own_challenges (
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	brief TEXT NOT NULL, 
	source TEXT NOT NULL, 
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
');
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
INSERT INTO "quizzes" VALUES('c7a2f8126e0c2f5a',7,3000,100000000000000017,4102444800,0,'{"format":3,"position":"aW0,c20000,2800,0","choices":["17-14","22-18","23-18","23-19"],"right":[3],"answer":"23-19","equities":"1. 23-19  wins the game\n2. 23-18  no change\n3. 17-14  no change\n4. 22-18  loses 1","source":"Depth 22: that many moves by the two sides together, and all captures. Slower wins, as in many endings, are out of its sight.","note":"","game":"checkers","line":"daa"}','user7',NULL);
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, review TEXT, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
INSERT INTO "replay_games" VALUES('ecd2d2a8db1193bc',1,'Ann (White)','{"format":2,"tags":{"white":"Ann","fen":"W:W17,22,23:B11,13","result":"*","by moves":"american"},"moves":["22-18","13x22"],"fault":"","comments":[{"move":0,"text":"Too eager"}]}','{"format":1,"players":{"Black":"","White":"Ann"},"mistakes":[{"number":1,"side":"White","made":"22-18","made_outcome":{"pieces":-1,"kings":0,"game":0},"best":"23-19","best_outcome":{"pieces":1,"kings":0,"game":1},"is_missed_shot":false,"cost":1001000}],"depth":4,"remark":"","is_whole":true}');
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
INSERT INTO "replays" VALUES('ecd2d2a8db1193bc',7,4102444800,'checkers',1,20000,NULL);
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
INSERT INTO "seats" VALUES('455e4c5f761902e1',0,7,'user7',4102444800,NULL);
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
);
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102444800,'python',53,24,24,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
