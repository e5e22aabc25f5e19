-- A database as schema 4 wrote it, with its expiry times moved to 2100. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('4');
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
INSERT INTO "games" VALUES('9c351c560fa61c17','checkers',1,'compact','easy',0,0,1798216246,4102444800,'{"format": 1, "moves": [], "resigned": false, "agreed_draw": false, "variant": "american", "chosen": "", "draw": ""}');
CREATE TABLE own_challenges (
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	brief TEXT NOT NULL, 
	source TEXT NOT NULL, 
	PRIMARY KEY (guild_id, name)
);
INSERT INTO "own_challenges" VALUES(2000,'mine',0,'{"name": "mine", "function": "dice_moves", "parameters": ["first", "second"], "statement": "Count the pips in a roll.\n`first` and `second` are two dice, each from 1 to 6. Return their sum. A double is played twice,\nso it counts twice.", "examples": [{"arguments": [6, 5], "expected": 11}, {"arguments": [3, 3], "expected": 12}], "seconds": 3}','"""A teacher''s own challenge. Change it, then attach it to /class add."""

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
INSERT INTO "quizzes" VALUES('3a49b8c0697eb591',7,3000,100000000000000014,4102444800,0,'{"position": "-b----E-C---eE---c-e----B-:0:0:1:41:0:0:0:7:10,000", "choices": ["24/23 13/9", "13/9 6/5", "13/8"], "right": ["24/23 13/9"], "answer": "24/23 13/9", "equities": "1. 24/23 13/9  -0.006\n2. 13/9 6/5    -0.004 +0.002\n3. 13/8        -0.036 -0.030", "source": "From the pasted analysis, 1. Rollout\u00b9, 2. 4-ply, 3. 4-ply", "note": "Split, 50% of the time. Compare XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:7:10 too."}','user7',NULL);
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
INSERT INTO "replay_games" VALUES('a6f435505c2856a2',1,'At 0-0: Åse *B* wins 2 points','{"players": ["\u00c5se *B*", "Bob"], "winner": "White", "points": 2, "remarks": ["The next score line gives White 2 points, which I count, but line 10 gives White 3 points."], "turns": [["-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000,yvyx", "play", "", false], ["-b----E-C---eE---c-e-A-A--:0:0:-1:42:0:0:0:3:10,000,iEge", "play", "", true], ["-b----E-C---eE---b-d-b-A-A:0:0:1:66:0:0:0:3:10,000,", "play", "", true], ["-b----E-C---eE---b-d-b-A-A:0:0:-1:00:0:0:0:3:10,000", "double", "", false], ["-b----E-C---eE---b-d-b-A-A:0:0:-1:D:0:0:0:3:10,000", "take", "", false], ["-b----E-C---eE---b-d-b-A-A:1:1:-1:65:0:0:0:3:10,000,yssn", "play", "", false], ["-a----E-C---fE---b-d-b-A-A:1:1:1:21:0:0:0:3:10,000,zxxw", "play", "", true], ["-a----E-C---fE---b-d-bAA--:1:1:-1:53:0:0:0:3:10,000", "end", "", false]]}');
INSERT INTO "replay_games" VALUES('a6f435505c2856a2',2,'At 2-0: Åse *B* wins 1 point','{"players": ["\u00c5se *B*", "Bob"], "winner": "White", "points": 1, "remarks": [], "turns": [["-b----E-C---eE---c-e----B-:0:0:-1:61:2:0:1:3:10,000,nhih", "play", "", false], ["-b----E-C---dE---bbe----B-:0:0:1:52:2:0:1:3:10,000,nink", "play", "`13/8 13/10` is illegal: 13/10 does not fit the roll 52.", false], ["-b----E-D-A-dC---bbe----B-:0:0:-1:43:2:0:1:3:10,000,yunk", "play", "", false], ["-a---aE-D-A-cC-a-bbe----B-:0:0:1:21:2:0:1:3:10,000,nlgF", "play", "", false], ["aa---AD-D-AAcB-a-bbe----B-:0:0:-1:00:2:0:1:3:10,000", "end", "", false]]}');
INSERT INTO "replay_games" VALUES('482e7f1f65d65b66',1,'Untitled','{"tags": {"result": "*"}, "moves": ["11-15", "/B:W21:B1", "1-5"], "fault": ""}');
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
INSERT INTO "replays" VALUES('a6f435505c2856a2',7,4102444800,'backgammon',2,20000,'[["\u00c5se *B*", "Bob"], [[1, 1, "White", 0.29605237394571304, "24/23 24/21", "8/5 6/5", 0.48999547958374023], [1, 2, "Red", 0.0, "8/4* 6/4", "8/4* 6/4", 0.45006340742111206], [1, 3, "White", null, "no move", "no move", 0.3958894908428192], [1, 4, "Red", 0.048259615898132324, "double", "no double", null], [1, 5, "White", 0.0, "take", "take", null], [1, 6, "Red", 0.0, "24/13", "24/13", 0.3888304829597473], [1, 7, "White", 0.03494797646999359, "bar/22", "bar/24 13/11", 0.37549149990081787], [2, 1, "Red", 0.0, "13/7 8/7", "13/7 8/7", 0.47248148918151855], [2, 3, "Red", 0.005947880446910858, "24/20 13/10", "24/21 13/9", 0.47125428915023804], [2, 4, "White", 0.029879748821258545, "13/11 6/5*", "24/22 6/5*", 0.4380171298980713]], "", []]');
INSERT INTO "replays" VALUES('482e7f1f65d65b66',7,4102444800,'checkers',1,20000,NULL);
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
INSERT INTO "seats" VALUES('9c351c560fa61c17',0,7,'user7',1798216246,NULL);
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
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102444800,'python',53,23,23,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))');
CREATE TABLE votes (
	quiz_id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	choice INTEGER NOT NULL, user_name TEXT, 
	PRIMARY KEY (quiz_id, user_id), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
INSERT INTO "votes" VALUES('3a49b8c0697eb591',8,0,'user8');
CREATE INDEX ix_submissions_submitted_at ON submissions (submitted_at);
CREATE INDEX ix_submissions_student ON submissions (user_id, submitted_at, size);
CREATE INDEX ix_quizzes_author_id ON quizzes (author_id);
CREATE INDEX ix_quizzes_closes_at ON quizzes (closes_at);
CREATE INDEX ix_votes_user_id ON votes (user_id);
CREATE INDEX ix_replays_user_id ON replays (user_id);
CREATE INDEX ix_replays_created_at ON replays (created_at);
CREATE INDEX ix_games_expires_at ON games (expires_at);
CREATE INDEX ix_seats_user_id ON seats (user_id);
CREATE INDEX ix_quizzes_announce_at ON quizzes (announce_at);
CREATE INDEX ix_submissions_marks ON submissions (guild_id, challenge, user_id, cost, passed, total, submitted_at, failure);
CREATE INDEX ix_submissions_ungraded ON submissions (total, submitted_at) WHERE total IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
