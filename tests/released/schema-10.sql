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
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('10');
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
CREATE TABLE arenas (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	started_at BIGINT NOT NULL, 
	busy_at BIGINT, 
	is_posted BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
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
CREATE TABLE canvas_columns (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	heading TEXT NOT NULL, 
	PRIMARY KEY (guild_id, challenge)
);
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
INSERT INTO "held" VALUES('4b6bad6d3fbc83a1',7,4102444800,10000,'{"format":1,"position":"-----AA--------------aa---:0:0:1:00:0:0:0:0:10,dd0","plays":null,"trials":1296,"estimates":[{"equity":0.05514268245961931,"error":0.01592068121796589},{"equity":-0.0044128105995090055,"error":0.032090143330577824}]}');
CREATE TABLE join_tries (
	id TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	first_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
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
CREATE TABLE practice_cards (
	user_id BIGINT NOT NULL, 
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	mistake TEXT, 
	card TEXT, 
	due_at BIGINT, 
	streak INTEGER NOT NULL, 
	answers INTEGER NOT NULL, 
	used_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, id)
);
INSERT INTO "practice_cards" VALUES(7,'c9c523eef17ccf69','backgammon','-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000,yvyx','{"format":1,"question":"{\"format\":3,\"position\":\"-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000\",\"choices\":[\"8/5 6/5\",\"13/10 6/5\",\"24/23 24/21\",\"24/23 13/10\",\"24/20\"],\"right\":[0],\"answer\":\"8/5 6/5\",\"equities\":\"1. 8/5 6/5      +0.247\\n2. 24/23 13/10  -0.010 -0.257\\n3. 13/10 6/5    -0.023 -0.270\\n4. 24/20        -0.038 -0.285\\n5. 24/23 24/21  -0.049 -0.296\",\"source\":\"Open Sage, 3-ply\",\"note\":\"\",\"game\":\"backgammon\",\"line\":\"\"}","costs":["costs 0.000","costs 0.270","costs 0.296","costs 0.257","costs 0.285"]}',1798520887,0,1,4102444800);
INSERT INTO "practice_cards" VALUES(7,'775efa9e1d7fc78b','backgammon','-a----E-C---fE---b-d-b-A-A:1:1:1:21:0:0:0:3:10,000,zxxw','{"format":1,"question":"{\"format\":3,\"position\":\"-a----E-C---fE---b-d-b-A-A:1:1:1:21:0:0:0:3:10,000\",\"choices\":[\"bar/24 6/4\",\"bar/24 13/11\",\"bar/23 6/5\",\"bar/22\",\"bar/23 8/7\"],\"right\":[1],\"answer\":\"bar/24 13/11\",\"equities\":\"1. bar/24 13/11  -0.175\\n2. bar/23 6/5    -0.208 -0.033\\n3. bar/22        -0.210 -0.035\\n4. bar/24 6/4    -0.248 -0.073\\n5. bar/23 8/7    -0.253 -0.078\",\"source\":\"Open Sage, 3-ply\",\"note\":\"\",\"game\":\"backgammon\",\"line\":\"\"}","costs":["costs 0.073","costs 0.000","costs 0.033","costs 0.035","costs 0.078"]}',1798520285,0,0,4102444800);
INSERT INTO "practice_cards" VALUES(7,'0e87f1604d75a77f','backgammon','-a---aE-D-A-cC-a-bbe----B-:0:0:1:21:2:0:1:3:10,000,nlgF',NULL,1798520286,0,0,4102444800);
INSERT INTO "practice_cards" VALUES(7,'c6122638cdcaced9','checkers',NULL,'{"format":1,"question":"{\"format\":3,\"position\":\"aB0,1ef690000,104fbe,0\",\"choices\":[\"8-12\",\"10-15\",\"11-15\",\"14-17\",\"14-18\"],\"right\":[1],\"answer\":\"10-15\",\"equities\":\"1. 10-15  wins 1\\n2. 8-12   no change\\n3. 11-15  no change\\n4. 14-18  loses 1\\n5. 14-17  loses 1\",\"source\":\"Depth 8: that many moves by the two sides together, and all captures. Slower wins, as in many endings, are out of its sight.\",\"note\":\"\",\"game\":\"checkers\",\"line\":\"eagaaab\"}","costs":["wins and loses nothing","wins 1 piece","wins and loses nothing","loses 1 piece","loses 1 piece"]}',NULL,0,0,4102444800);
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
CREATE TABLE replay_games (
	replay_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	data TEXT NOT NULL, review TEXT, 
	PRIMARY KEY (replay_id, number), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
INSERT INTO "replay_games" VALUES('f60779601a924fb0',1,'At 0-0: Åse *B* wins 2 points','{"format":2,"players":["\u00c5se *B*","Bob"],"winner":"White","points":2,"remarks":[],"turns":[{"position":"-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10,000,yvyx","act":"play"},{"position":"-b----E-C---eE---c-e-A-A--:0:0:-1:42:0:0:0:3:10,000,iEge","act":"play","could_double":true},{"position":"-b----E-C---eE---b-d-b-A-A:0:0:1:66:0:0:0:3:10,000,","act":"play","could_double":true},{"position":"-b----E-C---eE---b-d-b-A-A:0:0:-1:00:0:0:0:3:10,000","act":"double"},{"position":"-b----E-C---eE---b-d-b-A-A:0:0:-1:D:0:0:0:3:10,000","act":"take"},{"position":"-b----E-C---eE---b-d-b-A-A:1:1:-1:65:0:0:0:3:10,000,yssn","act":"play"},{"position":"-a----E-C---fE---b-d-b-A-A:1:1:1:21:0:0:0:3:10,000,zxxw","act":"play","could_double":true},{"position":"-a----E-C---fE---b-d-bAA--:1:1:-1:53:0:0:0:3:10,000","act":"end"}]}',NULL);
INSERT INTO "replay_games" VALUES('f60779601a924fb0',2,'At 2-0: Åse *B* wins 1 point','{"format":2,"players":["\u00c5se *B*","Bob"],"winner":"White","points":1,"remarks":[],"turns":[{"position":"-b----E-C---eE---c-e----B-:0:0:-1:61:2:0:1:3:10,000,nhih","act":"play"},{"position":"-b----E-C---dE---bbe----B-:0:0:1:52:2:0:1:3:10,000,nink","act":"play","fault":"`13/8 13/10` is illegal: 13/10 does not fit the roll 52."},{"position":"-b----E-D-A-dC---bbe----B-:0:0:-1:43:2:0:1:3:10,000,yunk","act":"play"},{"position":"-a---aE-D-A-cC-a-bbe----B-:0:0:1:21:2:0:1:3:10,000,nlgF","act":"play"},{"position":"aa---AD-D-AAcB-a-bbe----B-:0:0:-1:00:2:0:1:3:10,000","act":"end"}]}',NULL);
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
INSERT INTO "replays" VALUES('f60779601a924fb0',7,4102444800,'backgammon',2,20000,'{"format":3,"players":["\u00c5se *B*","Bob"],"verdicts":[{"game":1,"move":1,"side":"White","loss":0.29605237394571304,"made":"24/23 24/21","best":"8/5 6/5","chance":0.4899192452430725,"equity":-0.04918656498193741,"luck":0.26273980736732483,"match_chance":0.49510741233825684},{"game":1,"move":2,"side":"Red","loss":null,"made":"no double","best":"no double","chance":0.4917480945587158,"equity":0.040521807968616486,"luck":null,"match_chance":0.495969295501709},{"game":1,"move":2,"side":"Red","loss":0.0,"made":"8/4* 6/4","best":"8/4* 6/4","chance":0.44450581073760986,"equity":0.2714419960975647,"luck":0.2048225929029286,"match_chance":0.4729996919631958},{"game":1,"move":3,"side":"White","loss":null,"made":"no double","best":"no double","chance":0.44443783164024353,"equity":-0.2719402611255646,"luck":null,"match_chance":0.4729501008987427},{"game":1,"move":3,"side":"White","loss":null,"made":"no move","best":"no move","chance":0.3912431001663208,"equity":-0.5286686420440674,"luck":-0.24650758776179926,"match_chance":0.4474133253097534},{"game":1,"move":4,"side":"Red","loss":0.048259615898132324,"made":"double","best":"no double","chance":0.38917624950408936,"equity":0.5123847723007202,"luck":null,"match_chance":0.44903308153152466},{"game":1,"move":5,"side":"White","loss":0.0,"made":"take","best":"take","chance":0.38917624950408936,"equity":0.5123847723007202,"luck":null,"match_chance":0.44903308153152466},{"game":1,"move":6,"side":"Red","loss":0.00022451579570770264,"made":"24/13","best":"24/18 13/8","chance":0.38548970222473145,"equity":0.16795073449611664,"luck":-0.037707545691066324,"match_chance":0.45788466930389404},{"game":1,"move":7,"side":"White","loss":null,"made":"no double","best":"no double","chance":0.3860183358192444,"equity":-0.17072096467018127,"luck":null,"match_chance":0.45719000697135925},{"game":1,"move":7,"side":"White","loss":0.035090819001197815,"made":"bar/22","best":"bar/24 13/11","chance":0.3747227191925049,"equity":-0.2099463939666748,"luck":-0.019937051783522786,"match_chance":0.4473538398742676},{"game":2,"move":1,"side":"Red","loss":0.0,"made":"13/7 8/7","best":"13/7 8/7","chance":0.4655460715293884,"equity":0.09336420893669128,"luck":0.05742229375076325,"match_chance":0.73320272564888},{"game":2,"move":3,"side":"Red","loss":0.0059310272336006165,"made":"24/20 13/10","best":"24/21 13/9","chance":0.4705524444580078,"equity":0.08608678728342056,"luck":-0.07854566930068863,"match_chance":0.7349785268306732},{"game":2,"move":4,"side":"White","loss":0.029890626668930054,"made":"13/11 6/5*","best":"24/22 6/5*","chance":0.4384194612503052,"equity":-0.17235828936100006,"luck":-0.055294104360250965,"match_chance":0.7139270305633545}],"remark":"","pending":[],"source":"engine"}');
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
CREATE TABLE teachers (
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, guild_id)
);
CREATE TABLE time_zones (
	guild_id BIGINT NOT NULL, 
	zone TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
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
CREATE INDEX ix_teachers_guild_id ON teachers (guild_id);
CREATE INDEX ix_teachers_seen_at ON teachers (seen_at);
CREATE INDEX ix_join_tries_first_at ON join_tries (first_at);
CREATE INDEX ix_assignments_remind_at ON assignments (remind_at);
CREATE INDEX ix_adjustments_guild_id ON adjustments (guild_id);
CREATE INDEX ix_adjustments_changed_at ON adjustments (changed_at);
CREATE INDEX ix_regrades_started_at ON regrades (started_at);
CREATE INDEX ix_arenas_guild_id ON arenas (guild_id);
CREATE INDEX ix_arenas_started_at ON arenas (started_at);
CREATE INDEX ix_arena_players_user_id ON arena_players (user_id);
CREATE INDEX ix_practice_cards_used_at ON practice_cards (used_at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
