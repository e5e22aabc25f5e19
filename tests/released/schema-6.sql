BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('6');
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
CREATE TABLE held (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	size INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "held" VALUES('0c79de6eee0fa78f',7,4102444800,10000,'{"format":1,"game":"backgammon","frames":["-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10,000,ifgf","-b---BD-B---eE---c-e----B-:0:0:-1:62:0:0:0:0:10,000,ysnl"]}');
INSERT INTO "held" VALUES('1b7cfa5107f5740b',7,4102444800,10000,'{"format":1,"game":"checkers","frames":["aW0,1ffe00000,97fe,0,lp,0","aB0,1ffa40000,97fe,0,ws,0","aW0,1ffa00000,4017fe,0,pw,40000"]}');
INSERT INTO "held" VALUES('4e946551d60fda94',7,4102444800,10000,'{"format":1,"base64":"KDtGRls0XUdNWzZdQ0FbVVRGLThdTUlbbGVuZ3RoOjNdW2dhbWU6MF1bd3M6MF1bYnM6MF1QV1vDhXNlXVBCW0JvYl1SVVtDcmF3Zm9yZF1SRVtCKzJSXQo7V1szMWhlZmVdQ1tUaGUgYmVzdCAqc3RhcnQqLCBzYXlzIEBldmVyeW9uZSBcXSBgYGBdCjtCWzQycXVzdV0KO1dbZG91YmxlXQo7Qlt0YWtlXQo7UExbV11ESVs2NV1DW1Jlc2lnbmVkIGhlcmUuXSkKKDtGRls0XUdNWzZdTUlbbGVuZ3RoOjNdW2dhbWU6MV1bd3M6MF1bYnM6Ml1QV1vDhXNlXVBCW0JvYl1SVVtDcmF3Zm9yZDpDcmF3Zm9yZEdhbWVdUkVbQisxUl0KO1BMW0JdQUVbYTp5XUFXW2FdW2FdW3ldQUJbeF1beF1bd10KO0JbMjF3enh6XQo7V1s2NXlzc25dKQo="}');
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
INSERT INTO "preferences" VALUES(8,'compact','left',4102444800);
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
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
INSERT INTO "replay_games" VALUES('17ef0f806adb8e4d',1,'At 0-0: Bob wins 2 points','{"format":2,"players":["\u00c5se","Bob"],"winner":"Red","points":2,"remarks":[],"turns":[{"position":"-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000,ifgf","act":"play","comment":"The best *start*, says @everyone ] ```"},{"position":"-b---BD-B---eE---c-e----B-:0:0:-1:42:0:0:0:3:10,000,iege","act":"play","could_double":true},{"position":"-b---BD-B---eE---b-d-b--B-:0:0:1:00:0:0:0:3:10,000","act":"double"},{"position":"-b---BD-B---eE---b-d-b--B-:0:0:1:D:0:0:0:3:10,000","act":"take"},{"position":"-b---BD-B---eE---b-d-b--B-:1:-1:1:65:0:0:0:3:10,000","act":"end","comment":"Resigned here."}]}');
INSERT INTO "replay_games" VALUES('17ef0f806adb8e4d',2,'At 0-2: Bob wins 1 point','{"format":2,"players":["\u00c5se","Bob"],"winner":"Red","points":1,"remarks":[],"turns":[{"position":"-B---------------------abA:0:0:-1:21:0:2:1:3:10,cc0,caba","act":"play"},{"position":"-B----------------------aA:0:0:1:65:0:2:1:3:10,ce0,ztto","act":"play"},{"position":"-B------------A---------a-:0:0:-1:00:0:2:1:3:10,ce0","act":"end"}]}');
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
INSERT INTO "replays" VALUES('17ef0f806adb8e4d',7,4102444800,'backgammon',2,20000,NULL);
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
