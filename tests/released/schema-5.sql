BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('5');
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
INSERT INTO "games" VALUES('b9225ffa9878ec0e','checkers',1,'picture',NULL,4,0,1798227041,4102444800,'{"format":2,"variant":"american","moves":[{"path":[9,13],"captured":0}],"resigned":false,"agreed_draw":false,"chosen":"21-17","draw":""}');
INSERT INTO "games" VALUES('68c0d3f686065bea','backgammon',3,'picture',NULL,6,0,1798227041,4102444800,'{"format":2,"seed":"5a1d3b4b391db063f996c60dcc8960c4","position":"-b----E-D---eD---c-e--A-A-:1:1:-1:42:0:0:0:3:10,002,niyw","rolls":2,"sheets":[{"score":[0,0],"entries":[{"side":"White","deed":"play","text":"52: 13/8 24/22"},{"side":"Red","deed":"cube","text":"Doubles => 2"},{"side":"White","deed":"cube","text":"Takes"}]}],"last_by":"White","news":["52: White played `24/22 13/8`.","White takes the 2-cube."],"begun":""}');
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
INSERT INTO "quizzes" VALUES('03b0733bb263fe5c',7,3000,100000000000000025,4102444800,0,'{"format":2,"position":"-b----E-C---eE---c-e----B-:0:0:1:41:0:0:0:7:10,000","choices":["13/9 6/5","24/23 13/9","13/8"],"right":[1],"answer":"24/23 13/9","equities":"1. 24/23 13/9  -0.006\n2. 13/9 6/5    -0.004 +0.002\n3. 13/8        -0.036 -0.030","source":"From the pasted analysis, 1. Rollout\u00b9, 2. 4-ply, 3. 4-ply","note":"Split, 50% of the time. Compare XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:7:10 too."}','user7',NULL);
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
INSERT INTO "replay_games" VALUES('f60779601a924fb0',1,'At 0-0: Åse *B* wins 2 points','{"format":2,"players":["\u00c5se *B*","Bob"],"winner":"White","points":2,"remarks":[],"turns":[{"position":"-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000,yvyx","act":"play"},{"position":"-b----E-C---eE---c-e-A-A--:0:0:-1:42:0:0:0:3:10,000,iEge","act":"play","could_double":true},{"position":"-b----E-C---eE---b-d-b-A-A:0:0:1:66:0:0:0:3:10,000,","act":"play","could_double":true},{"position":"-b----E-C---eE---b-d-b-A-A:0:0:-1:00:0:0:0:3:10,000","act":"double"},{"position":"-b----E-C---eE---b-d-b-A-A:0:0:-1:D:0:0:0:3:10,000","act":"take"},{"position":"-b----E-C---eE---b-d-b-A-A:1:1:-1:65:0:0:0:3:10,000,yssn","act":"play"},{"position":"-a----E-C---fE---b-d-b-A-A:1:1:1:21:0:0:0:3:10,000,zxxw","act":"play","could_double":true},{"position":"-a----E-C---fE---b-d-bAA--:1:1:-1:53:0:0:0:3:10,000","act":"end"}]}');
INSERT INTO "replay_games" VALUES('f60779601a924fb0',2,'At 2-0: Åse *B* wins 1 point','{"format":2,"players":["\u00c5se *B*","Bob"],"winner":"White","points":1,"remarks":[],"turns":[{"position":"-b----E-C---eE---c-e----B-:0:0:-1:61:2:0:1:3:10,000,nhih","act":"play"},{"position":"-b----E-C---dE---bbe----B-:0:0:1:52:2:0:1:3:10,000,nink","act":"play","fault":"`13/8 13/10` is illegal: 13/10 does not fit the roll 52."},{"position":"-b----E-D-A-dC---bbe----B-:0:0:-1:43:2:0:1:3:10,000,yunk","act":"play"},{"position":"-a---aE-D-A-cC-a-bbe----B-:0:0:1:21:2:0:1:3:10,000,nlgF","act":"play"},{"position":"aa---AD-D-AAcB-a-bbe----B-:0:0:-1:00:2:0:1:3:10,000","act":"end"}]}');
INSERT INTO "replay_games" VALUES('8e9157bc6ea5ddc8',1,'Ann (White)','{"format":1,"tags":{"white":"Ann","result":"*"},"moves":["11-15","22-18"],"fault":""}');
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
INSERT INTO "replays" VALUES('f60779601a924fb0',7,4102444800,'backgammon',2,20000,'{"format":2,"players":["\u00c5se *B*","Bob"],"verdicts":[{"game":1,"move":1,"side":"White","loss":0.29605237394571304,"made":"24/23 24/21","best":"8/5 6/5","chance":0.48999547958374023},{"game":1,"move":2,"side":"Red","loss":0.0,"made":"8/4* 6/4","best":"8/4* 6/4","chance":0.45006340742111206},{"game":1,"move":3,"side":"White","loss":null,"made":"no move","best":"no move","chance":0.3958894908428192},{"game":1,"move":4,"side":"Red","loss":0.048259615898132324,"made":"double","best":"no double","chance":null},{"game":1,"move":5,"side":"White","loss":0.0,"made":"take","best":"take","chance":null},{"game":1,"move":6,"side":"Red","loss":0.0,"made":"24/13","best":"24/13","chance":0.3888304829597473},{"game":1,"move":7,"side":"White","loss":0.03494797646999359,"made":"bar/22","best":"bar/24 13/11","chance":0.37549149990081787},{"game":2,"move":1,"side":"Red","loss":0.0,"made":"13/7 8/7","best":"13/7 8/7","chance":0.47248148918151855},{"game":2,"move":3,"side":"Red","loss":0.005947880446910858,"made":"24/20 13/10","best":"24/21 13/9","chance":0.47125428915023804},{"game":2,"move":4,"side":"White","loss":0.029879748821258545,"made":"13/11 6/5*","best":"24/22 6/5*","chance":0.4380171298980713}],"remark":"","pending":[]}');
INSERT INTO "replays" VALUES('8e9157bc6ea5ddc8',7,4102444800,'checkers',1,20000,NULL);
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
INSERT INTO "seats" VALUES('b9225ffa9878ec0e',0,7,'user7',1798227041,NULL);
INSERT INTO "seats" VALUES('b9225ffa9878ec0e',1,8,'user8',1798227041,NULL);
INSERT INTO "seats" VALUES('68c0d3f686065bea',0,7,'user7',1798227041,NULL);
INSERT INTO "seats" VALUES('68c0d3f686065bea',1,8,'user8',1798227041,NULL);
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
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102444800,'python',53,21,21,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))');
CREATE TABLE votes (
	quiz_id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	choice INTEGER NOT NULL, user_name TEXT, 
	PRIMARY KEY (quiz_id, user_id), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
INSERT INTO "votes" VALUES('03b0733bb263fe5c',8,1,'user8');
INSERT INTO "votes" VALUES('03b0733bb263fe5c',7,2,'user7');
CREATE INDEX ix_submissions_submitted_at ON submissions (submitted_at);
CREATE INDEX ix_submissions_student ON submissions (user_id, submitted_at, size);
CREATE INDEX ix_quizzes_author_id ON quizzes (author_id);
CREATE INDEX ix_quizzes_closes_at ON quizzes (closes_at);
CREATE INDEX ix_votes_user_id ON votes (user_id);
CREATE INDEX ix_replays_created_at ON replays (created_at);
CREATE INDEX ix_replays_user_id ON replays (user_id);
CREATE INDEX ix_games_expires_at ON games (expires_at);
CREATE INDEX ix_seats_user_id ON seats (user_id);
CREATE INDEX ix_quizzes_announce_at ON quizzes (announce_at);
CREATE INDEX ix_submissions_marks ON submissions (guild_id, challenge, user_id, cost, passed, total, submitted_at, failure);
CREATE INDEX ix_submissions_ungraded ON submissions (total, submitted_at) WHERE total IS NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
