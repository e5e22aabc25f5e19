-- A database as schema 3 wrote it, with its expiry times moved to 2100. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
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
INSERT INTO "games" VALUES('df60f3e86f139bff','backgammon',3,'classic',NULL,123,0,1798225557,4102444800,'{"format": 1, "seed": "2c63178d976c57bef9e0f213e928d4a2", "rolls": 68, "sheets": [[[0, 0], [["Red", "52: ???"], ["White", "Wins 1 point"]]], [[1, 0], [["Red", "63: 8/2 13/10"], ["White", "63: 13/7 8/5"], ["Red", "Doubles => 2"], ["White", "Drops"], ["Red", "Wins 1 point"]]], [[1, 1], [["Red", "62: 13/7 8/6"], ["White", "Doubles => 2"], ["Red", "Takes"], ["White", "61: 8/2 8/7"], ["Red", "63: 24/18* 24/21"], ["White", "42: 25/21 24/22"], ["Red", "52: 18/16 7/2"], ["White", "52: 6/1 22/20"], ["Red", "33: 21/18 18/15 8/5* 5/2"], ["White", "63: 25/22 13/7"], ["Red", "42: 8/4* 6/4"], ["White", "62:"], ["Red", "53: 15/10 6/3*"], ["White", "51: 25/20 25/24"], ["Red", "64: 10/4 13/9"], ["White", "54: 7/3 6/1"], ["Red", "41: 6/2 4/3"], ["White", "33: 13/10 13/10 13/10 8/5"], ["Red", "55: 16/11 13/8 11/6 8/3"], ["White", "54: 20/15 6/2"], ["Red", "21: 4/2 3/2"], ["White", "44: 5/1 15/11 24/20 20/16*"], ["Red", "51: 25/20 2/1*"], ["White", "63:"], ["Red", "11: 6/5 3/2 13/12* 4/3"], ["White", "52: 25/20*"], ["Red", "61:"], ["White", "61: 25/24* 10/4"], ["Red", "61:"], ["White", "21: 10/9 4/2"], ["Red", "62:"], ["White", "33: 24/21 9/6 20/17 16/13*"], ["Red", "62:"], ["White", "61: 13/7 17/16"], ["Red", "41: 25/21"], ["White", "52: 3/1 6/1"], ["Red", "64: 25/21"], ["White", "64: 11/5* 5/1"], ["Red", "53: 25/20 25/22"], ["White", "31: 21/18 2/1"], ["Red", "52: 13/8 3/1"], ["White", "65: 7/1 16/11"], ["Red", "43: 8/4 4/1"], ["White", "41: 6/2 6/5*"], ["Red", "64: 25/19 21/17"], ["White", "65: 18/12 10/5"], ["Red", "32: 6/3 21/19"], ["White", "66: 11/5"], ["Red", "31: 17/14 22/21"], ["White", "62: 12/10 10/4*"], ["Red", "41: 25/21* 2/1"], ["White", "53: 25/20 5/2"], ["Red", "42: 6/2 19/17"], ["White", "22: 20/18 18/16 5/3 5/3"], ["Red", "31: 6/5 17/14"], ["White", "54: 16/12 12/7"], ["Red", "63: 19/13 5/2"], ["White", "65: 7/1 3/0"], ["Red", "54: 13/8 21/17"], ["White", "22: 3/1 2/0 2/0 2/0"], ["Red", "33: 14/11 14/11 11/8 8/5"], ["White", "11: 2/1 1/0 1/0 1/0"], ["Red", "54: 11/6 17/13"], ["White", "53: 1/0 1/0"]]]], "last_by": "White", "news": ["54: Red played `17/13 11/6`.", "53: White played `1/off(2)` (forced)."], "position": "-F----------a----a-aa-bfc-:1:-1:-1:52:1:1:0:3:10,900,baba", "begun": ""}');
INSERT INTO "games" VALUES('3990bba4547fa3d3','backgammon',1,'picture',NULL,7,0,1798225557,4102444800,'{"format": 1, "seed": "b8ba7e09543c3dccca7b2ce3a7d12650", "rolls": 3, "sheets": [[[0, 0], [["Red", "62: 13/7 8/6"], ["White", "62: 24/18* 13/11"], ["White", "Wins 2 points and the match"]]]], "last_by": "White", "news": ["62: White played `24/18* 13/11`.", "Red resigns.", "**White wins a gammon, 2 points.**"], "position": "ab----E-C--AdD---bAf----A-:0:0:-1:00:2:0:0:1:10,000,ySnl", "begun": ""}');
INSERT INTO "games" VALUES('4dcbfff45d984b10','backgammon',5,'picture',NULL,4,0,1798225557,4102444800,'{"format": 1, "seed": "e773b1e6b2962cf4fcb301ae3f5f795a", "rolls": 1, "sheets": [[[0, 0], [["White", "41: 13/9 6/5"], ["Red", "Doubles => 2"]]]], "last_by": "White", "news": ["41: White played `13/9 6/5`."], "position": "-b---AD-CA--eD---c-e----B-:0:0:-1:D:0:0:0:5:10,000,njgf", "begun": ""}');
INSERT INTO "games" VALUES('aa1dbfc440a6f5eb','backgammon',5,'picture',NULL,4,0,1798225557,4102444800,'{"format": 1, "seed": "4560fd4088ca90b4ad6f3a9409483dec", "rolls": 1, "sheets": [[[0, 0], [["White", "61: 13/7 7/6"], ["Red", "Doubles => 2"]]]], "last_by": "White", "news": ["61: White played `13/6`."], "position": "-b----F-C---eD---c-e----B-:0:0:-1:D:0:0:0:5:10,000,nhhg", "begun": ""}');
INSERT INTO "games" VALUES('77d423c7f53ae703','backgammon',2,'compact',NULL,6,0,1798225557,4102444800,'{"format": 1, "seed": "0f572a0deb67e54040131e9d279e6887", "rolls": 3, "sheets": [[[0, 0], [["Red", "31: ???"], ["White", "Wins 1 point"]]], [[1, 0], [["White", "61: 24/18 8/7"]]]], "last_by": "White", "news": ["61: White played `24/18 8/7`."], "position": "-b----EAB---eE---cAe----A-:0:0:-1:43:1:0:1:2:10,001,ysih", "begun": ""}');
INSERT INTO "games" VALUES('c787dc19397a5a71','backgammon',1,'picture',NULL,27,0,1798225557,4102444800,'{"format": 1, "seed": "c4645585c29b5bd08190aae13484a629", "rolls": 13, "sheets": [[[0, 0], [["Red", "54: 8/3 8/4"], ["White", "62: 8/2 6/4"], ["Red", "44: 6/2 6/2 6/2 6/2"], ["White", "41: 13/9 8/7"], ["Red", "66: 13/7 13/7 13/7 13/7"], ["White", "64: 8/2 9/5"], ["Red", "22: 24/22 6/4 7/5 7/5"], ["White", "44: 5/1* 13/9 9/5 5/1"], ["Red", "66:"], ["White", "61: 7/1 6/5"], ["Red", "64: 25/21* 22/16"], ["White", "64: 25/19 6/2"]]]], "last_by": "White", "news": ["64: White played `bar/19 6/2`."], "position": "-CC-aAB--a--aC---abAbbadB-:0:0:-1:42:0:0:0:1:10,000,ztgc", "begun": ""}');
INSERT INTO "games" VALUES('c77e8a7d74ff2a51','backgammon',1,'picture',NULL,12,0,1798225557,4102444800,'{"format": 1, "seed": "e6c2de63404fd40d18c8eb92e2530e47", "rolls": 6, "sheets": [[[0, 0], [["Red", "41: 8/4 4/3"], ["White", "63: 24/18 8/5"], ["Red", "53: 6/1* 13/10"], ["White", "54: 25/21 8/3"], ["Red", "61: 8/2 24/23"]]]], "last_by": "Red", "news": ["61: Red played `24/23 8/2`."], "position": "-aaA-AE-A---dE-a-aAd-Aaaa-:0:0:1:51:0:0:0:1:10,000,icyx", "begun": "vq"}');
INSERT INTO "games" VALUES('478585d183d385ce','backgammon',1,'picture','easy',1,0,1798225557,4102444800,'{"format": 1, "seed": "e826871e4756d76ddc1c6bff2433b93b", "rolls": 2, "sheets": [[[0, 0], [["Red", "52: 13/8 8/6"]]]], "last_by": "Red", "news": ["Game 1: White rolls 2, Red rolls 5.", "52: Red played `13/6`."], "position": "-b----E-C---dE---c-f----B-:0:0:1:64:0:0:0:1:10,000,niig", "begun": ""}');
INSERT INTO "games" VALUES('41bc640275413cd9','backgammon',7,'picture','medium',3,0,1798225557,4102444800,'{"format": 1, "seed": "ba8b6bdc28e8e69de9c26271a37ce40f", "rolls": 2, "sheets": [[[0, 0], [["White", "52: ???"], ["Red", "Wins 3 points"]]], [[0, 3], [["Red", "51: 13/8 6/5"]]]], "last_by": "Red", "news": ["Game 1: White rolls 5, Red rolls 2.", "White resigns.", "**Red wins a backgammon, 3 points.**", "Game 2: White rolls 1, Red rolls 5.", "51: Red played `13/8 6/5`."], "position": "-b----E-C---dE---d-da---B-:0:0:1:00:0:3:0:7:10,000,nigf", "begun": ""}');
INSERT INTO "games" VALUES('84c8fc73dc972074','backgammon',1,'picture','easy',4,0,1798225557,4102444800,'{"format": 1, "seed": "8e96ce3cd1d649b70fb84c394e914023", "rolls": 4, "sheets": [[[0, 0], [["Red", "52: 13/8 13/11"], ["White", "64: 13/7 7/3"], ["Red", "21: 8/6 8/7"]]]], "last_by": "Red", "news": ["64: White played `13/3`.", "21: Red played `8/7 8/6`."], "position": "-b-A--E-C---cDa--baf----B-:0:0:1:61:0:0:0:1:10,000,igih", "begun": ""}');
INSERT INTO "games" VALUES('8e3700b648a3de1b','checkers',1,'classic',NULL,8,0,1798225557,4102444800,'{"format": 1, "moves": [[[11, 15], 0], [[22, 18], 0], [[15, 22], 262144], [[25, 18], 4194304]], "resigned": false, "agreed_draw": false, "variant": "american", "chosen": "", "draw": "offered"}');
INSERT INTO "games" VALUES('34063a36bba274c7','draughts',1,'picture',NULL,8,0,1798225557,4102444800,'{"format": 1, "moves": [[[32, 28], 0], [[19, 23], 0], [[28, 19], 8388608], [[14, 23], 524288]], "resigned": false, "agreed_draw": false, "variant": "international", "chosen": "", "draw": "offered"}');
INSERT INTO "games" VALUES('c7040ac3ab6b7551','checkers',1,'picture',NULL,8,0,1798225557,4102444800,'{"format": 1, "moves": [[[9, 14], 0], [[22, 17], 0], [[11, 15], 0]], "resigned": true, "agreed_draw": false, "variant": "american", "chosen": "", "draw": ""}');
INSERT INTO "games" VALUES('c91a2f7ae5ba50ea','draughts',1,'picture',NULL,5,0,1798225557,4102444800,'{"format": 1, "moves": [[[33, 29], 0]], "resigned": false, "agreed_draw": true, "variant": "international", "chosen": "", "draw": ""}');
INSERT INTO "games" VALUES('e81f8ab7da9b0685','checkers',1,'picture',NULL,4,0,1798225557,4102444800,'{"format": 1, "moves": [], "resigned": false, "agreed_draw": false, "variant": "american", "chosen": "10-14", "draw": "declined"}');
INSERT INTO "games" VALUES('4ad154f5c355a837','checkers',1,'picture',NULL,0,0,1798225557,4102444800,NULL);
INSERT INTO "games" VALUES('5d31aa2470b4c150','backgammon',5,'picture',NULL,0,0,1798225557,4102444800,NULL);
INSERT INTO "games" VALUES('52fd43d1134bccfb','backgammon',3,'picture',NULL,2,0,1798225557,4102444800,NULL);
INSERT INTO "games" VALUES('6573ec224f48bab4','checkers',1,'picture','easy',2,0,1798225557,4102444800,'{"format": 1, "moves": [[[11, 15], 0]], "resigned": false, "agreed_draw": false, "variant": "american", "chosen": "", "draw": ""}');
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
	question TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "quizzes" VALUES('200f86390daf33b1',7,3000,100000000000000415,4102444800,0,'{"position": "-b----E-C---eE---c-e----B-:0:0:1:41:0:0:0:7:10,000", "choices": ["13/9 6/5", "13/8", "24/23 13/9"], "right": ["24/23 13/9"], "answer": "24/23 13/9", "equities": "1. 24/23 13/9  -0.006\n2. 13/9 6/5    -0.004 +0.002\n3. 13/8        -0.036 -0.030", "source": "From the pasted analysis, 1. Rollout\u00b9, 2. 4-ply, 3. 4-ply", "note": "Split, 50% of the time. Compare XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:7:10 too.\nFrom the club night."}');
INSERT INTO "quizzes" VALUES('d8f60d05e37ec782',7,3000,100000000000000422,4102444800,0,'{"position": "-b----E-C---eE---c-e----B-:1:1:1:00:0:0:0:7:10,000", "choices": ["No redouble", "Redouble, take", "Redouble, pass", "Too good, pass"], "right": ["Redouble, take"], "answer": "Redouble, take", "equities": "No redouble      +0.600\nRedouble, take   +0.750\nRedouble, pass   +1.000", "source": "From the pasted analysis", "note": ""}');
INSERT INTO "quizzes" VALUES('34bc7a356db3b043',7,3000,100000000000000427,4102444800,0,'{"position": "-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:7:10,000", "choices": ["Take", "Pass"], "right": ["Take", "Pass"], "answer": "Take or Pass", "equities": "No double        +0.800\nDouble, take     +1.000\nDouble, pass     +1.000", "source": "From the pasted analysis", "note": ""}');
INSERT INTO "quizzes" VALUES('3984273425adef77',7,3000,100000000000000432,4102444800,0,'{"position": "-b----E-C---eE---c-e----B-:0:0:1:D:0:0:2:0:10,000", "choices": ["Take", "Pass", "Beaver"], "right": ["Beaver"], "answer": "Beaver", "equities": "No double        -0.100\nDouble, beaver   -0.700\nDouble, pass     +1.000", "source": "From the pasted analysis", "note": ""}');
INSERT INTO "quizzes" VALUES('51016f59effbc9df',7,3000,100000000000000436,4102444800,1,'{"position": "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10,000", "choices": ["24/21 6/5", "24/20", "8/5 6/5", "24/23 13/10", "13/10 6/5"], "right": ["8/5 6/5"], "answer": "8/5 6/5", "equities": "1. 8/5 6/5      +0.222\n2. 24/23 13/10  -0.008 -0.230\n3. 13/10 6/5    -0.024 -0.246\n4. 24/20        -0.032 -0.254\n5. 24/21 6/5    -0.046 -0.268", "source": "Open Sage, 3-ply", "note": ""}');
INSERT INTO "quizzes" VALUES('d17bd4ec333bad59',7,3000,NULL,4102444800,0,'{"position": "-b----E-C---eE---c-e----B-:0:0:1:41:0:0:0:7:10,000", "choices": ["13/8", "24/23 13/9", "13/9 6/5"], "right": ["24/23 13/9"], "answer": "24/23 13/9", "equities": "1. 24/23 13/9  -0.006\n2. 13/9 6/5    -0.004 +0.002\n3. 13/8        -0.036 -0.030", "source": "From the pasted analysis, 1. Rollout\u00b9, 2. 4-ply, 3. 4-ply", "note": "Split, 50% of the time. Compare XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:7:10 too."}');
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
INSERT INTO "replay_games" VALUES('a9f37e4117a4b174',1,'At 0-0: Åse *B* wins 2 points','{"players": ["\u00c5se *B*", "Bob"], "winner": "White", "points": 2, "turns": [["-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000,yvyx", "play", "", false], ["-b----E-C---eE---c-e-A-A--:0:0:-1:42:0:0:0:3:10,000,iEge", "play", "", true], ["-b----E-C---eE---b-d-b-A-A:0:0:1:66:0:0:0:3:10,000,", "play", "", true], ["-b----E-C---eE---b-d-b-A-A:0:0:-1:00:0:0:0:3:10,000", "double", "", false], ["-b----E-C---eE---b-d-b-A-A:0:0:-1:D:0:0:0:3:10,000", "take", "", false], ["-b----E-C---eE---b-d-b-A-A:1:1:-1:65:0:0:0:3:10,000,yssn", "play", "", false], ["-a----E-C---fE---b-d-b-A-A:1:1:1:21:0:0:0:3:10,000,zxxw", "play", "", true], ["-a----E-C---fE---b-d-bAA--:1:1:-1:53:0:0:0:3:10,000", "end", "", false]]}');
INSERT INTO "replay_games" VALUES('a9f37e4117a4b174',2,'At 2-0: Åse *B* wins 1 point','{"players": ["\u00c5se *B*", "Bob"], "winner": "White", "points": 1, "turns": [["-b----E-C---eE---c-e----B-:0:0:-1:61:2:0:1:3:10,000,nhih", "play", "", false], ["-b----E-C---dE---bbe----B-:0:0:1:52:2:0:1:3:10,000,nink", "play", "`13/8 13/10` is illegal: 13/10 does not fit the roll 52.", false], ["-b----E-D-A-dC---bbe----B-:0:0:-1:43:2:0:1:3:10,000,yunk", "play", "", false], ["-a---aE-D-A-cC-a-bbe----B-:0:0:1:21:2:0:1:3:10,000,nlgF", "play", "", false], ["aa---AD-D-AAcB-a-bbe----B-:0:0:-1:00:2:0:1:3:10,000", "end", "", false]]}');
INSERT INTO "replay_games" VALUES('533ebad697548c0d',1,'Ann (White) against Bob (Black), 1-0, Club','{"tags": {"event": "Club", "white": "Ann", "black": "Bob", "result": "1-0"}, "moves": ["11-15", "22-18", "15x22", "25x18"], "fault": ""}');
INSERT INTO "replay_games" VALUES('533ebad697548c0d',2,'Untitled','{"tags": {"result": "*", "fen": "W:W27,K46:B5,12", "gametype": "20"}, "moves": ["27-21", "12-18"], "fault": ""}');
INSERT INTO "replay_games" VALUES('533ebad697548c0d',3,'Untitled','{"tags": {"result": "*"}, "moves": ["11-15", "22-13"], "fault": ""}');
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
INSERT INTO "replays" VALUES('a9f37e4117a4b174',7,4102444800,'backgammon',2,20000,'[["\u00c5se *B*", "Bob"], [[1, 1, "White", 0.29605237394571304, "24/23 24/21", "8/5 6/5", 0.48999547958374023], [1, 2, "Red", 0.0, "8/4* 6/4", "8/4* 6/4", 0.45006340742111206], [1, 3, "White", null, "no move", "no move", 0.3958894908428192], [1, 4, "Red", 0.048259615898132324, "double", "no double", null], [1, 5, "White", 0.0, "take", "take", null], [1, 6, "Red", 0.0, "24/13", "24/13", 0.3888304829597473], [1, 7, "White", 0.03494797646999359, "bar/22", "bar/24 13/11", 0.37549149990081787], [2, 1, "Red", 0.0, "13/7 8/7", "13/7 8/7", 0.47248148918151855], [2, 3, "Red", 0.005947880446910858, "24/20 13/10", "24/21 13/9", 0.47125428915023804], [2, 4, "White", 0.029879748821258545, "13/11 6/5*", "24/22 6/5*", 0.4380171298980713]], ""]');
INSERT INTO "replays" VALUES('533ebad697548c0d',7,4102444800,'checkers',3,20000,NULL);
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
INSERT INTO "seats" VALUES('df60f3e86f139bff',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('df60f3e86f139bff',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('3990bba4547fa3d3',0,7,'user7',1798225557,'won');
INSERT INTO "seats" VALUES('3990bba4547fa3d3',1,8,'user8',1798225557,'lost');
INSERT INTO "seats" VALUES('4dcbfff45d984b10',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('4dcbfff45d984b10',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('aa1dbfc440a6f5eb',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('aa1dbfc440a6f5eb',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('77d423c7f53ae703',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('77d423c7f53ae703',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('c787dc19397a5a71',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('c787dc19397a5a71',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('c77e8a7d74ff2a51',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('c77e8a7d74ff2a51',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('478585d183d385ce',0,9,'user9',1798225557,NULL);
INSERT INTO "seats" VALUES('41bc640275413cd9',0,10,'user10',1798225557,NULL);
INSERT INTO "seats" VALUES('84c8fc73dc972074',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('8e3700b648a3de1b',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('8e3700b648a3de1b',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('34063a36bba274c7',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('34063a36bba274c7',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('c7040ac3ab6b7551',0,7,'user7',1798225557,'won');
INSERT INTO "seats" VALUES('c7040ac3ab6b7551',1,8,'user8',1798225557,'lost');
INSERT INTO "seats" VALUES('c91a2f7ae5ba50ea',0,7,'user7',1798225557,'drawn');
INSERT INTO "seats" VALUES('c91a2f7ae5ba50ea',1,8,'user8',1798225557,'drawn');
INSERT INTO "seats" VALUES('e81f8ab7da9b0685',0,7,'user7',1798225557,NULL);
INSERT INTO "seats" VALUES('e81f8ab7da9b0685',1,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('4ad154f5c355a837',0,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('4ad154f5c355a837',1,7,'user7',NULL,NULL);
INSERT INTO "seats" VALUES('5d31aa2470b4c150',0,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('5d31aa2470b4c150',1,7,'user7',NULL,NULL);
INSERT INTO "seats" VALUES('52fd43d1134bccfb',0,8,'user8',1798225557,NULL);
INSERT INTO "seats" VALUES('6573ec224f48bab4',0,8,'user8',1798225557,NULL);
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
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102444800,'python',53,22,22,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))');
CREATE TABLE votes (
	quiz_id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	choice INTEGER NOT NULL, 
	PRIMARY KEY (quiz_id, user_id), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
INSERT INTO "votes" VALUES('200f86390daf33b1',8,2);
INSERT INTO "votes" VALUES('200f86390daf33b1',9,1);
INSERT INTO "votes" VALUES('d8f60d05e37ec782',8,1);
INSERT INTO "votes" VALUES('34bc7a356db3b043',8,1);
INSERT INTO "votes" VALUES('3984273425adef77',8,2);
INSERT INTO "votes" VALUES('51016f59effbc9df',8,2);
CREATE INDEX ix_submissions_submitted_at ON submissions (submitted_at);
CREATE INDEX ix_submissions_class ON submissions (guild_id, challenge);
CREATE INDEX ix_submissions_student ON submissions (user_id, submitted_at, size);
CREATE INDEX ix_quizzes_author_id ON quizzes (author_id);
CREATE INDEX ix_quizzes_closes_at ON quizzes (closes_at);
CREATE INDEX ix_votes_user_id ON votes (user_id);
CREATE INDEX ix_replays_created_at ON replays (created_at);
CREATE INDEX ix_replays_user_id ON replays (user_id);
CREATE INDEX ix_games_expires_at ON games (expires_at);
CREATE INDEX ix_seats_user_id ON seats (user_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
