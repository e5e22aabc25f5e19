BEGIN TRANSACTION;
CREATE TABLE adjustments (
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	deadline BIGINT, 
	mark DOUBLE, 
	comment TEXT NOT NULL, 
	changed_at BIGINT NOT NULL, former_id INTEGER, extra_attempts INTEGER DEFAULT '0' NOT NULL, 
	PRIMARY KEY (user_id, guild_id, challenge)
);
INSERT INTO "adjustments" VALUES(7,2000,'die',NULL,75.0,'Tidy.',4102441204,NULL,0);
INSERT INTO "adjustments" VALUES(8,2000,'die',NULL,75.0,'Tidy.',4102441204,NULL,1);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('26');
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
	channel_id BIGINT, counts_points BOOLEAN DEFAULT 1 NOT NULL, attempts INTEGER DEFAULT '0' NOT NULL, penalty DOUBLE DEFAULT '0' NOT NULL, holds_hidden BOOLEAN DEFAULT 0 NOT NULL, tolerance DOUBLE, 
	PRIMARY KEY (guild_id, challenge, section)
);
INSERT INTO "assignments" VALUES(2000,'mine','',NULL,4102444803,NULL,1,3000,1,3,10.0,0,NULL);
INSERT INTO "assignments" VALUES(2000,'square','',NULL,NULL,NULL,0,3000,1,0,0.0,0,NULL);
INSERT INTO "assignments" VALUES(2000,'die','',NULL,NULL,NULL,1,3000,1,1,0.0,0,0.001);
CREATE TABLE claims (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	row_id INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	user_handle TEXT NOT NULL, 
	FOREIGN KEY(row_id) REFERENCES roster (id) ON DELETE CASCADE
);
INSERT INTO "claims" VALUES(4,2000,4,10,'user10','user10');
INSERT INTO "claims" VALUES(5,2000,5,11,'user11','user11');
INSERT INTO "claims" VALUES(6,2000,5,12,'user12','user12');
INSERT INTO "claims" VALUES(7,2000,6,13,'user13','user13');
CREATE TABLE club_days (
	guild_id BIGINT NOT NULL, 
	day TEXT NOT NULL, 
	quiz_id TEXT NOT NULL, 
	queued_id TEXT, 
	posted_at BIGINT, 
	scored BOOLEAN NOT NULL, 
	PRIMARY KEY (guild_id, day), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
CREATE TABLE club_months (
	guild_id BIGINT NOT NULL, 
	month TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	scored_at BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, month)
);
CREATE TABLE club_queue (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	added_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE club_zones (
	guild_id BIGINT NOT NULL, 
	zone TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
CREATE TABLE "clubs" (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	minute INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	due_at BIGINT NOT NULL, 
	trouble TEXT, weekdays TEXT DEFAULT '0123456' NOT NULL, 
	PRIMARY KEY (guild_id)
);
CREATE TABLE "daily_counts" (
	id TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	first_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "daily_counts" VALUES('e40dc33d8fdead49',1,4102441203);
INSERT INTO "daily_counts" VALUES('a9b9e3629b5f12a9',1,4102441203);
INSERT INTO "daily_counts" VALUES('f814dcb77803b511',1,4102441203);
INSERT INTO "daily_counts" VALUES('237e82d25f35b022',2,4102441203);
INSERT INTO "daily_counts" VALUES('95ed45eb9becaaf7',1,4102441204);
INSERT INTO "daily_counts" VALUES('abc02f9fb1ef332a',1,4102441204);
INSERT INTO "daily_counts" VALUES('35d6f1d59b595afb',1,4102441204);
INSERT INTO "daily_counts" VALUES('1a437f2e21503f64',1,4102441204);
INSERT INTO "daily_counts" VALUES('ee99739ca4993b62',1,4102441204);
INSERT INTO "daily_counts" VALUES('cfc1e4d7d36378fa',1,4102441204);
CREATE TABLE daily_scores (
	guild_id BIGINT NOT NULL, 
	month TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	answered INTEGER NOT NULL, 
	streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	scored_at BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, month, user_id)
);
INSERT INTO "daily_scores" VALUES(2000,'2027-01',7,'user7',17,2,2,2,1800000000);
INSERT INTO "daily_scores" VALUES(2000,'2027',7,'user7',17,2,2,2,1800000000);
INSERT INTO "daily_scores" VALUES(2000,'all',7,'user7',17,2,2,2,1800000000);
CREATE TABLE departures (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id BIGINT NOT NULL, 
	left_at BIGINT NOT NULL
);
CREATE TABLE event_matches (
	event_id TEXT NOT NULL, 
	first INTEGER NOT NULL, 
	second INTEGER NOT NULL, 
	due_at BIGINT, 
	paired_in INTEGER NOT NULL, 
	first_paired_at BIGINT NOT NULL, 
	winner TEXT, 
	is_walkover BOOLEAN NOT NULL, 
	reported TEXT, 
	reporter INTEGER, 
	is_disputed BOOLEAN NOT NULL, 
	score TEXT, 
	replay_id TEXT, 
	game_id TEXT, 
	rated_id TEXT, 
	decided_in INTEGER NOT NULL, 
	PRIMARY KEY (event_id, first, second), 
	FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE
);
INSERT INTO "event_matches" VALUES('3b07cb5407901003',1,2,1800604800,5,1800000000,NULL,0,NULL,NULL,0,NULL,NULL,NULL,NULL,0);
INSERT INTO "event_matches" VALUES('3b07cb5407901003',0,3,NULL,5,1800000000,'first',0,NULL,NULL,0,NULL,NULL,NULL,'6a3a39733e822185',6);
CREATE TABLE event_players (
	event_id TEXT NOT NULL, 
	seed INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	PRIMARY KEY (event_id, seed), 
	FOREIGN KEY(event_id) REFERENCES events (id) ON DELETE CASCADE
);
INSERT INTO "event_players" VALUES('3b07cb5407901003',0,7,'user7');
INSERT INTO "event_players" VALUES('3b07cb5407901003',1,8,'user8');
INSERT INTO "event_players" VALUES('3b07cb5407901003',2,9,'user9');
INSERT INTO "event_players" VALUES('3b07cb5407901003',3,10,'user10');
INSERT INTO "event_players" VALUES('01dac53ecb1f0cf5',0,7,'user7');
INSERT INTO "event_players" VALUES('01dac53ecb1f0cf5',1,8,'user8');
INSERT INTO "event_players" VALUES('01dac53ecb1f0cf5',2,9,'user9');
CREATE TABLE events (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	post_key TEXT NOT NULL, 
	organiser_id BIGINT, 
	name TEXT NOT NULL, 
	format TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	days INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	round_ends_at BIGINT NOT NULL, 
	departed TEXT NOT NULL, 
	is_cancelled BOOLEAN NOT NULL, 
	announced INTEGER, 
	changed_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "events" VALUES('3b07cb5407901003',2000,3000,100000000000000001,'25799f87183a5b2a',7,'Cup','knockout','backgammon',3,7,6,4,0,0,'{}',0,NULL,1800000000);
INSERT INTO "events" VALUES('01dac53ecb1f0cf5',2000,3000,100000000000000015,'0e6209b1a6b1820e',7,'League','league','backgammon',3,7,3,0,0,0,'{}',0,NULL,1800000000);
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
	state TEXT, guild_id BIGINT, hours INTEGER, due_at BIGINT, notify_at BIGINT, seconds_left INTEGER, changed_at BIGINT DEFAULT '0' NOT NULL, board_channel_id BIGINT, board_id BIGINT, tutor BOOLEAN DEFAULT 0 NOT NULL, nudged BOOLEAN DEFAULT 0 NOT NULL, quiet_changes INTEGER DEFAULT '0' NOT NULL, set_up TEXT, rated BOOLEAN DEFAULT 1 NOT NULL, event_id TEXT, cube BOOLEAN DEFAULT 1 NOT NULL, takebacks TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('037e49f391c4ef5e','backgammon',1,'picture','hard',0,0,4102441300,4103650900,'{"seed":"00000000000000000000000000000000","position":"-b----E-C---eE---c-e----B-:0:0:1:31:0:0:1:0:10,000","rolls":0,"sheets":[[[0,0],[]]],"last_by":"White","news":[],"automatic":[],"lost_on_time":null,"gave_up":null,"offered_by":null,"refused":0,"set_up":"-b----E-C---eE---c-e----B-:0:0:1:31:0:0:1:0:10,000","won_by":null,"begun":""}',2000,NULL,NULL,NULL,NULL,4102441300,3000,100000000000000006,0,0,0,'-b----E-C---eE---c-e----B-:0:0:1:31:0:0:1:0:10,000',1,NULL,1,NULL);
INSERT INTO "games" VALUES('d6321abc58349aa9','checkers',1,'picture','hard',0,0,4102441300,4103650900,'{"variant":"american","paths":[],"resigned":false,"resigner":null,"agreed_draw":false,"lost_on_time":null,"drawn_by_rule":"","chosen":"","draw":"","set_up":"aW0,ee280000,41c2e,0"}',2000,NULL,NULL,NULL,NULL,4102441300,3000,100000000000000012,0,0,0,'aW0,ee280000,41c2e,0',1,NULL,1,NULL);
INSERT INTO "games" VALUES('15cd57fa6d8de018','checkers',1,'compact',NULL,4,0,1800000000,1801209600,'{"variant":"american","paths":[[9,13]],"resigned":false,"resigner":null,"agreed_draw":false,"lost_on_time":null,"drawn_by_rule":"","chosen":"","draw":"","set_up":""}',2000,48,1800172800,1800086400,NULL,1800000000,3000,100000000000000001,0,0,1,NULL,0,NULL,1,'{"moves":{},"asked":{"seat":0,"version":2,"bookmark":"0","seconds_left":172800},"taken":null,"refused":null,"count":0}');
INSERT INTO "games" VALUES('391b1844a653b7f9','backgammon',3,'compact',NULL,4,0,1800000000,1801209600,'{"seed":"c4d1f87122acf4e508949a84d2814a67","position":"-b----E-C---eE---c-e--AA--:0:0:-1:44:0:0:0:3:0,000,ywyx","rolls":3,"sheets":[[[0,0],[["White","play","21: 24/22 24/23"]]]],"last_by":"White","news":["21: White played `24/23 24/22`."],"automatic":[],"lost_on_time":null,"gave_up":null,"offered_by":null,"refused":0,"set_up":"","won_by":null,"begun":""}',2000,48,1800172800,1800086400,NULL,1800000000,3000,100000000000000010,0,0,0,NULL,0,NULL,0,'{"moves":{"0":{"seat":0,"version":3,"bookmark":"1 0 2 -b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:3:0,000","seconds_left":172800}},"asked":null,"taken":null,"refused":null,"count":0}');
CREATE TABLE held (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	size INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "held" VALUES('4e1f0a7c92b35d68',7,4102527700,10000,'[["W:W17,22,23:B11,13"],""]');
INSERT INTO "held" VALUES('5b1d0c7a9e3f4621',1,4102444800,10000,'[["XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:25:10\n1. 3-ply 8/5 6/5 eq:+0.200\n2. 3-ply 24/23 13/10 eq:+0.180\n3. 3-ply 13/9 eq:+0.135\n4. 3-ply 6/2 eq:-0.300"],"A note"]');
INSERT INTO "held" VALUES('9a3f6c1e5d7b2040',7,4102444800,10000,'{"id":"2b8e4d0a6f1c3970","asked":{"purpose":"backgammon","game":null,"moves":null,"dice":null,"style":"compact","hours":0,"image":null},"read":{"reading":{"white":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"red":[0,2,0,0,0,0,0,0,0,0,0,0,5,0,0,0,0,3,0,5,0,0,0,0,0,0],"bottom":"White","home_left":false,"doubts":[{"place":6,"side":null}],"is_direction_doubtful":false,"is_grid_doubtful":false,"dice":[4,2],"dice_colour":"White","are_dice_right":true,"cube":{"value":1,"lies":"middle"}},"turn":null,"roll":null,"cube":null,"score":null,"moves":null}}');
INSERT INTO "held" VALUES('9a3f6c1e5d7b2041',7,4102444800,10000,'{"id":"2b8e4d0a6f1c3971","asked":{"purpose":"analyze","game":null,"moves":null,"dice":null,"style":null,"hours":0,"image":null},"read":{"reading":{"white":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"red":[0,2,0,0,0,0,0,0,0,0,0,0,5,0,0,0,0,3,0,5,0,0,0,0,0,0],"bottom":"White","home_left":false,"doubts":[{"place":6,"side":null}],"is_direction_doubtful":false,"is_grid_doubtful":false,"dice":[4,2],"dice_colour":"White","are_dice_right":true,"cube":{"value":1,"lies":"middle"}},"turn":null,"roll":null,"cube":null,"score":null,"moves":null}}');
INSERT INTO "held" VALUES('9a3f6c1e5d7b2042',7,4102444800,10000,'{"id":"2b8e4d0a6f1c3972","asked":{"purpose":"quiz","game":null,"moves":null,"dice":null,"style":null,"hours":2,"image":null},"read":{"reading":{"white":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"red":[0,2,0,0,0,0,0,0,0,0,0,0,5,0,0,0,0,3,0,5,0,0,0,0,0,0],"bottom":"White","home_left":false,"doubts":[{"place":6,"side":null}],"is_direction_doubtful":false,"is_grid_doubtful":false,"dice":[4,2],"dice_colour":"White","are_dice_right":true,"cube":{"value":1,"lies":"middle"}},"turn":null,"roll":null,"cube":null,"score":null,"moves":null}}');
INSERT INTO "held" VALUES('9a3f6c1e5d7b2043',7,4102444800,10000,'{"id":"2b8e4d0a6f1c3973","asked":{"purpose":"practice","game":null,"moves":null,"dice":null,"style":null,"hours":0,"image":null},"read":{"reading":{"white":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"red":[0,2,0,0,0,0,0,0,0,0,0,0,5,0,0,0,0,3,0,5,0,0,0,0,0,0],"bottom":"White","home_left":false,"doubts":[{"place":6,"side":null}],"is_direction_doubtful":false,"is_grid_doubtful":false,"dice":[4,2],"dice_colour":"White","are_dice_right":true,"cube":{"value":1,"lies":"middle"}},"turn":null,"roll":null,"cube":null,"score":null,"moves":null}}');
INSERT INTO "held" VALUES('9a3f6c1e5d7b2044',1,4102444800,10000,'{"id":"2b8e4d0a6f1c3974","asked":{"purpose":"club","game":null,"moves":null,"dice":null,"style":null,"hours":0,"image":null},"read":{"reading":{"white":[0,0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0],"red":[0,2,0,0,0,0,0,0,0,0,0,0,5,0,0,0,0,3,0,5,0,0,0,0,0,0],"bottom":"White","home_left":false,"doubts":[{"place":6,"side":null}],"is_direction_doubtful":false,"is_grid_doubtful":false,"dice":[4,2],"dice_colour":"White","are_dice_right":true,"cube":{"value":1,"lies":"middle"}},"turn":null,"roll":null,"cube":null,"score":null,"moves":null}}');
INSERT INTO "held" VALUES('c04e8a17d2b96f35',1,4102444800,10000,'["power.py","TkFNRSwgRlVOQ1RJT04sIFNUQVRFTUVOVCA9ICJwb3dlciIsICJzcXVhcmUiLCAiTXVsdGlwbHkgbiBieSBpdHNlbGYuIgpDQVNFUyA9IFtbMl0sIFszXSwgWzRdLCBbMF1dCmRlZiBzb2x1dGlvbihuKTogcmV0dXJuIG4gKiBuCg=="]');
INSERT INTO "held" VALUES('7c2e5a90d41b3f68',8,4102444800,10000,'{"code":"print(input())","typed":"five","call":""}');
CREATE TABLE moodle_maximums (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	maximum DOUBLE NOT NULL, 
	PRIMARY KEY (guild_id, challenge)
);
CREATE TABLE notices (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT, 
	text TEXT NOT NULL, 
	created_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE own_challenges (
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	brief TEXT NOT NULL, 
	source TEXT NOT NULL, summary TEXT DEFAULT '' NOT NULL, is_public BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (guild_id, name)
);
INSERT INTO "own_challenges" VALUES(2000,'mine',0,'{"name":"mine","shape":"function","summary":"Count the pips in a roll.","statement":"Count the pips in a roll.\n`first` and `second` are two dice, each from 1 to 6. Return their sum. A double is played twice,\nso it counts twice.","starter":"def dice_moves(first, second):\n    # Work out the answer, and return it.\n    return None\n","examples":[{"given":"dice_moves(6, 5)","answer":11},{"given":"dice_moves(3, 3)","answer":12}],"files":{},"seconds":3,"has_only_fixed_cases":false}','"""A teacher''s own challenge. Change it, then attach it to /class add."""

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
','Count the pips in a roll.',0);
INSERT INTO "own_challenges" VALUES(2000,'square',0,'{"name":"square","shape":"function","summary":"Multiply n by itself.","statement":"Multiply n by itself.","starter":"def square(n):\n    # Work out the answer, and return it.\n    return None\n","examples":[{"given":"square(2)","answer":4},{"given":"square(3)","answer":9}],"files":{},"seconds":3,"has_only_fixed_cases":true}','NAME, FUNCTION, STATEMENT = "square", "square", "Multiply n by itself."
CASES = [[2], [3], [4], [0]]
def solution(n): return n * n
','Multiply n by itself.',0);
CREATE TABLE posts (
	nonce TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	tried_at BIGINT NOT NULL, 
	fingerprints TEXT NOT NULL, 
	message_id BIGINT, 
	PRIMARY KEY (nonce)
);
INSERT INTO "posts" VALUES('f22d8456d1243e20',3000,4102441300,'bc0d131706fb24af',100000000000000002);
INSERT INTO "posts" VALUES('33e99a3f8a9f95c9',3000,1799999100,'c6c9f4adfde3c195',100000000000000008);
INSERT INTO "posts" VALUES('b64fd96fed077875',3000,1799999100,'633d32014b267cee',100000000000000001);
INSERT INTO "posts" VALUES('edafcca0691214df',3000,1799999100,'952881f703cc2bf2',100000000000000015);
INSERT INTO "posts" VALUES('0827c10a10366dfd',3000,1800000000,'081641a0f22b8aae',100000000000000031);
INSERT INTO "posts" VALUES('f3f61936cff110cb',3000,1800000000,'3763716f7a03b754',100000000000000032);
CREATE TABLE practice_cards (
	user_id BIGINT NOT NULL, 
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	mistake TEXT, 
	card TEXT, 
	due_at BIGINT, 
	streak INTEGER NOT NULL, 
	answers INTEGER NOT NULL, 
	used_at BIGINT NOT NULL, files_card TEXT, choice INTEGER, is_cube BOOLEAN DEFAULT 0 NOT NULL, position TEXT, 
	PRIMARY KEY (user_id, id)
);
INSERT INTO "practice_cards" VALUES(7,'c2aa4aab336f3ddc','backgammon','-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10,000','{"question":{"position":"-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10,000","choices":["No double","Double, take","Double, pass","Too good, pass"],"right":[0],"answer":"No double, take","source":"","note":"Too early.","game":"backgammon","line":"","losses":[0.0,0.2767731472849846,1.449071280658245,1.1722981333732605],"ranking":[],"equity":null,"cube":{"no_double":0.10447501391172409,"take":-0.1722981333732605,"drop":1.0,"beaver":false,"chances":{"win":0.5255357623100281,"gammon":0.1489844173192978,"lose_gammon":0.12661932408809662,"backgammon":0.00779889989644289,"lose_backgammon":0.006066716276109219},"at_score":{"cubeless":0.075168801471591,"gammon_values":[{"cube":1,"roller":0.5,"opponent":0.5},{"cube":2,"roller":0.5,"opponent":0.5}],"take_points":[{"dead":0.25,"live":0.19999980926513672},{"dead":0.3096722725258965,"live":0.25936448930510764}]},"effective_pips":null},"results":[]},"costs":["costs 0.000","costs 0.277","costs 1.449","costs 1.172"]}',4102441900,0,1,4102441300,NULL,1,1,'-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10,000');
INSERT INTO "practice_cards" VALUES(7,'dc5b2d55202b78ec','checkers','aW0,ee280000,41c2e,0','{"question":{"position":"aW0,ee280000,41c2e,0","choices":["19-15","19-16","21-17","25-22","27-23"],"right":[0],"answer":"19-15","source":"","note":"","game":"checkers","line":"aadabea","losses":[],"ranking":[0,2,3,4,1],"equity":null,"cube":null,"results":[[[1,1,0],true],[[0,0,0],true],[[0,0,0],true],[[0,0,0],true],[[0,0,0],true]]},"costs":[]}',4102441300,0,0,4102441300,NULL,NULL,0,'aW0,ee280000,41c2e,0');
CREATE TABLE practice_totals (
	user_id BIGINT NOT NULL, 
	topic TEXT NOT NULL, 
	answers INTEGER NOT NULL, 
	right_answers INTEGER NOT NULL, 
	learned INTEGER NOT NULL, 
	used_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, topic)
);
INSERT INTO "practice_totals" VALUES(7,'cube',1,0,0,4102441300);
CREATE TABLE preferences (
	user_id BIGINT NOT NULL, 
	style TEXT, 
	home TEXT NOT NULL, 
	used_at BIGINT NOT NULL, confirm BOOLEAN DEFAULT 1 NOT NULL, ping BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (user_id)
);
INSERT INTO "preferences" VALUES(7,NULL,'right',1800000000,1,1);
CREATE TABLE profile_matches (
	user_id BIGINT NOT NULL, 
	id TEXT NOT NULL, 
	counted_at BIGINT NOT NULL, 
	played_at BIGINT NOT NULL, 
	replay_id TEXT NOT NULL, 
	game_id TEXT, 
	length INTEGER NOT NULL, 
	plays INTEGER NOT NULL, 
	starts BOOLEAN NOT NULL, 
	name_id TEXT NOT NULL, 
	opponent TEXT NOT NULL, 
	decisions INTEGER NOT NULL, 
	cost DOUBLE NOT NULL, 
	tallies TEXT, 
	PRIMARY KEY (user_id, id)
);
CREATE TABLE profile_names (
	user_id BIGINT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	used_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, id)
);
CREATE TABLE quizzes (
	id TEXT NOT NULL, 
	author_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	closes_at BIGINT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	question TEXT NOT NULL, author_name TEXT, day TEXT, guild_id BIGINT, 
	PRIMARY KEY (id)
);
INSERT INTO "quizzes" VALUES('5d0c1f6e2b7a9c34',7,3000,NULL,4102444800,0,'{"position":"aW0,c20000,2800,0","choices":["17-14","22-18","23-18","23-19"],"right":[3],"answer":"23-19","source":"I looked 22 half-moves ahead.","note":"","game":"checkers","line":"daa","losses":[],"ranking":[3,2,0,1],"equity":null,"cube":null,"results":[[[0,0,0],true],[[-1,0,0],true],[[0,0,0],true],[[1,0,1],true]]}','user7',NULL,2000);
CREATE TABLE rated_games (
	id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	guild_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	month TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	other_rating DOUBLE NOT NULL, 
	experience INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	PRIMARY KEY (id, seat)
);
INSERT INTO "rated_games" VALUES('6a3a39733e822185',0,2000,1,'backgammon',3,7,'user7','won','2027-01',1500.0,1500.0,0,1800000000);
INSERT INTO "rated_games" VALUES('6a3a39733e822185',1,2000,1,'backgammon',3,10,'user10','lost','2027-01',1500.0,1500.0,0,1800000000);
CREATE TABLE ratings (
	guild_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	month TEXT NOT NULL, 
	until TEXT NOT NULL, 
	user_name TEXT NOT NULL, 
	rating DOUBLE NOT NULL, 
	experience INTEGER NOT NULL, 
	won INTEGER NOT NULL, 
	lost INTEGER NOT NULL, 
	drawn INTEGER NOT NULL, 
	played_at BIGINT NOT NULL, 
	PRIMARY KEY (guild_id, kind, user_id, month)
);
INSERT INTO "ratings" VALUES(2000,'backgammon',7,'2027-01','9999-12','user7',1.51721658502723471435e+03,3,1,0,0,1800000000);
INSERT INTO "ratings" VALUES(2000,'backgammon',10,'2027-01','9999-12','user10',1.48278341497276528564e+03,3,0,1,0,1800000000);
CREATE TABLE regrades (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	id TEXT NOT NULL, 
	started_at BIGINT NOT NULL, 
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
CREATE TABLE replay_players (
	replay_id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	seat INTEGER NOT NULL, 
	PRIMARY KEY (replay_id, user_id), 
	FOREIGN KEY(replay_id) REFERENCES replays (id) ON DELETE CASCADE
);
CREATE TABLE replays (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	games INTEGER NOT NULL, 
	size INTEGER NOT NULL, 
	review TEXT, is_upload BOOLEAN DEFAULT 0 NOT NULL, played_at BIGINT, game_id TEXT, 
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
	user_name TEXT, former_id INTEGER, canvas_at BIGINT, canvas_headings TEXT DEFAULT '' NOT NULL, canvas_excused TEXT DEFAULT '' NOT NULL, has_moodle_items BOOLEAN DEFAULT 0 NOT NULL, number_key TEXT, email_key TEXT, login_key TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "roster" VALUES(1,2000,4102441201,'Arden, Ann','','','00451','','ann@example.org','11','Lab A',7,'user7',NULL,4102441201,'Die (1234)','',0,'451',NULL,'ann@example.org');
INSERT INTO "roster" VALUES(2,2000,4102441201,'Bröst, Bob','','','00452','','bob@example.org','12','Lab B',8,'user8',NULL,4102441201,'Die (1234)','die',0,'452',NULL,'bob@example.org');
INSERT INTO "roster" VALUES(3,2000,4102441201,'Cole, Cy','','','00453','','cy@example.org','13','Lab A and Lab B',NULL,NULL,-1,4102441201,'Die (1234)','',0,'453',NULL,'cy@example.org');
INSERT INTO "roster" VALUES(4,2000,4102441201,'Dunn','','','00454','','di@example.org','15','Lab B',NULL,NULL,NULL,4102441201,'Die (1234)','',0,'454',NULL,'di@example.org');
INSERT INTO "roster" VALUES(5,2000,4102441201,'Eng','','','00455','','ed@example.org','16','Lab A',NULL,NULL,NULL,4102441201,'Die (1234)','',0,'455',NULL,'ed@example.org');
INSERT INTO "roster" VALUES(6,2000,4102441201,'Fox','','','00456','','fi@example.org','17','Lab A',NULL,NULL,NULL,4102441201,'Die (1234)','',0,'456',NULL,'fi@example.org');
CREATE TABLE seats (
	game_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	user_id BIGINT NOT NULL, 
	user_name TEXT NOT NULL, 
	pressed_at BIGINT, 
	result TEXT, channel_id BIGINT, 
	PRIMARY KEY (game_id, seat), 
	FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES('037e49f391c4ef5e',0,7,'user7',4102441300,NULL,3000);
INSERT INTO "seats" VALUES('d6321abc58349aa9',0,7,'user7',4102441300,NULL,3000);
INSERT INTO "seats" VALUES('15cd57fa6d8de018',0,7,'user7',1800000000,NULL,3000);
INSERT INTO "seats" VALUES('15cd57fa6d8de018',1,8,'user8',1800000000,NULL,3000);
INSERT INTO "seats" VALUES('391b1844a653b7f9',0,7,'user7',1800000000,NULL,3000);
INSERT INTO "seats" VALUES('391b1844a653b7f9',1,8,'user8',1800000000,NULL,3000);
CREATE TABLE server_styles (
	guild_id BIGINT NOT NULL, 
	style TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	removed_at BIGINT, 
	PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(2000,NULL);
CREATE TABLE spent_attempts (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	used INTEGER NOT NULL, 
	left_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "spent_attempts" VALUES('c4413f509e248848',2000,'die',1,4102441204);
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
, inputs_key TEXT, former_id INTEGER, is_early BOOLEAN DEFAULT 0 NOT NULL, points DOUBLE DEFAULT '0' NOT NULL, most_points DOUBLE DEFAULT '0' NOT NULL, hidden_passed INTEGER DEFAULT '0' NOT NULL, hidden_total INTEGER DEFAULT '0' NOT NULL, hidden_points DOUBLE DEFAULT '0' NOT NULL, most_hidden_points DOUBLE DEFAULT '0' NOT NULL, uses_attempt BOOLEAN DEFAULT 1 NOT NULL);
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102441203,'python',53,34,34,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))',NULL,NULL,0,0.0,0.0,0,0,0.0,0.0,1);
INSERT INTO "submissions" VALUES(2,2000,7,'user7','square',4102441204,'python',27,4,4,NULL,NULL,'def square(n): return n * n',NULL,NULL,0,0.0,0.0,0,0,0.0,0.0,1);
INSERT INTO "submissions" VALUES(3,2000,8,'user8','square',4102441204,'python',27,4,4,NULL,NULL,'def square(n): return n * n',NULL,NULL,0,0.0,0.0,0,0,0.0,0.0,1);
INSERT INTO "submissions" VALUES(4,2000,-1,'','square',4102441204,'python',0,2,4,'wrong answer',NULL,'',NULL,-1,0,0.0,0.0,0,0,0.0,0.0,1);
CREATE TABLE teachers (
	user_id BIGINT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (user_id, guild_id)
);
INSERT INTO "teachers" VALUES(1,2000,4102441204);
CREATE TABLE time_zones (
	guild_id BIGINT NOT NULL, 
	zone TEXT NOT NULL, 
	PRIMARY KEY (guild_id)
);
CREATE TABLE timers (
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	owner_id BIGINT, 
	due_at BIGINT, 
	claim TEXT, 
	claim_ends_at BIGINT, 
	failures INTEGER DEFAULT '0' NOT NULL, 
	is_told BOOLEAN DEFAULT '0' NOT NULL, 
	PRIMARY KEY (kind, "key")
);
INSERT INTO "timers" VALUES('game clock','15cd57fa6d8de018',2000,NULL,1800086400,NULL,NULL,0,0);
INSERT INTO "timers" VALUES('game clock','391b1844a653b7f9',2000,NULL,1800086400,NULL,NULL,0,0);
INSERT INTO "timers" VALUES('event notice','["reminder","3b07cb5407901003",5,[],0]',2000,7,1800518400,NULL,NULL,0,0);
INSERT INTO "timers" VALUES('event notice','["late","3b07cb5407901003",5,[],0]',2000,7,1800604800,NULL,NULL,0,0);
CREATE TABLE uptime (
	shards TEXT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (shards)
);
INSERT INTO "uptime" VALUES('all',4102441300);
CREATE TABLE votes (
	quiz_id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	choice INTEGER NOT NULL, user_name TEXT, 
	PRIMARY KEY (quiz_id, user_id), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
CREATE TABLE zips (
	id TEXT NOT NULL, 
	user_id BIGINT NOT NULL, 
	created_at BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	may_ping BOOLEAN NOT NULL, 
	is_done BOOLEAN NOT NULL, 
	contents TEXT NOT NULL, 
	PRIMARY KEY (id)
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
CREATE INDEX ix_preferences_used_at ON preferences (used_at);
CREATE INDEX ix_held_expires_at ON held (expires_at);
CREATE INDEX ix_held_user_id ON held (user_id);
CREATE INDEX ix_roster_listed_at ON roster (listed_at);
CREATE INDEX ix_roster_guild_id ON roster (guild_id);
CREATE INDEX ix_teachers_seen_at ON teachers (seen_at);
CREATE INDEX ix_teachers_guild_id ON teachers (guild_id);
CREATE INDEX ix_adjustments_guild_id ON adjustments (guild_id);
CREATE INDEX ix_adjustments_changed_at ON adjustments (changed_at);
CREATE INDEX ix_regrades_started_at ON regrades (started_at);
CREATE INDEX ix_arenas_guild_id ON arenas (guild_id);
CREATE INDEX ix_arenas_started_at ON arenas (started_at);
CREATE INDEX ix_arena_players_user_id ON arena_players (user_id);
CREATE INDEX ix_practice_cards_used_at ON practice_cards (used_at);
CREATE INDEX ix_club_days_scored ON club_days (scored);
CREATE INDEX ix_club_days_quiz_id ON club_days (quiz_id);
CREATE INDEX ix_club_queue_guild_id ON club_queue (guild_id);
CREATE INDEX ix_club_queue_added_at ON club_queue (added_at);
CREATE INDEX ix_daily_scores_user_id ON daily_scores (user_id);
CREATE INDEX ix_daily_scores_scored_at ON daily_scores (scored_at);
CREATE INDEX ix_ratings_user_id ON ratings (user_id);
CREATE INDEX ix_ratings_played_at ON ratings (played_at);
CREATE INDEX ix_ratings_until ON ratings (guild_id, kind, until);
CREATE INDEX ix_claims_row_id ON claims (row_id);
CREATE INDEX ix_claims_guild_id ON claims (guild_id);
CREATE INDEX ix_departures_guild_id ON departures (guild_id);
CREATE INDEX ix_departures_left_at ON departures (left_at);
CREATE INDEX ix_daily_counts_first_at ON daily_counts (first_at);
CREATE INDEX ix_timers_claim_ends_at ON timers (claim_ends_at);
CREATE INDEX ix_timers_owner_id ON timers (owner_id);
CREATE INDEX ix_timers_due_at ON timers (due_at);
CREATE INDEX ix_posts_tried_at ON posts (tried_at);
CREATE INDEX ix_notices_user_id ON notices (user_id);
CREATE INDEX ix_notices_created_at ON notices (created_at);
CREATE INDEX ix_games_changed_at ON games (changed_at);
CREATE INDEX ix_roster_number_key ON roster (guild_id, number_key);
CREATE INDEX ix_roster_email_key ON roster (guild_id, email_key);
CREATE INDEX ix_roster_login_key ON roster (guild_id, login_key);
CREATE INDEX ix_submissions_marks ON submissions (guild_id, challenge, user_id, cost, passed, total, submitted_at, failure, is_early, points, most_points);
CREATE INDEX ix_spent_attempts_guild_id ON spent_attempts (guild_id);
CREATE INDEX ix_spent_attempts_left_at ON spent_attempts (left_at);
CREATE INDEX ix_practice_totals_used_at ON practice_totals (used_at);
CREATE INDEX ix_club_months_scored_at ON club_months (scored_at);
CREATE INDEX ix_replay_players_user_id ON replay_players (user_id);
CREATE INDEX ix_profile_matches_counted_at ON profile_matches (counted_at);
CREATE INDEX ix_profile_names_used_at ON profile_names (used_at);
CREATE INDEX ix_zips_created_at ON zips (created_at);
CREATE INDEX ix_zips_user_id ON zips (user_id);
CREATE INDEX ix_events_guild_id ON events (guild_id);
CREATE INDEX ix_events_organiser_id ON events (organiser_id);
CREATE INDEX ix_events_changed_at ON events (changed_at);
CREATE INDEX ix_event_players_user_id ON event_players (user_id);
CREATE INDEX ix_event_matches_rated_id ON event_matches (rated_id);
CREATE INDEX ix_games_event_id ON games (event_id);
CREATE INDEX ix_rated_games_user_id ON rated_games (user_id);
CREATE INDEX ix_rated_games_played_at ON rated_games (played_at);
CREATE INDEX ix_rated_games_number ON rated_games (guild_id, number);
CREATE UNIQUE INDEX ix_roster_member ON roster (user_id, guild_id);
CREATE UNIQUE INDEX ix_claims_member ON claims (user_id, guild_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('claims',7);
INSERT INTO "sqlite_sequence" VALUES('submissions',4);
INSERT INTO "sqlite_sequence" VALUES('departures',1);
COMMIT;
