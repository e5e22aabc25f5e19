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
INSERT INTO "alembic_version" VALUES('11');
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
CREATE TABLE club_days (
	guild_id BIGINT NOT NULL, 
	day TEXT NOT NULL, 
	quiz_id TEXT NOT NULL, 
	queued_id TEXT, 
	first_tried_at BIGINT, 
	tried_at BIGINT, 
	scored BOOLEAN NOT NULL, 
	PRIMARY KEY (guild_id, day), 
	FOREIGN KEY(quiz_id) REFERENCES quizzes (id) ON DELETE CASCADE
);
CREATE TABLE club_queue (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	added_at BIGINT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE clubs (
	guild_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	minute INTEGER NOT NULL, 
	zone TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	due_at BIGINT NOT NULL, 
	trouble TEXT, 
	PRIMARY KEY (guild_id)
);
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
	state TEXT, tutor BOOLEAN, guild_id BIGINT, hours INTEGER, due_at BIGINT, notify_at BIGINT, nudged BOOLEAN, seconds_left INTEGER, quiet_changes INTEGER, 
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
CREATE TABLE preferences (
	user_id BIGINT NOT NULL, 
	style TEXT, 
	home TEXT NOT NULL, 
	used_at BIGINT NOT NULL, confirm BOOLEAN, 
	PRIMARY KEY (user_id)
);
CREATE TABLE quizzes (
	id TEXT NOT NULL, 
	author_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT, 
	closes_at BIGINT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	question TEXT NOT NULL, author_name TEXT, announce_at BIGINT, day TEXT, 
	PRIMARY KEY (id)
);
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
INSERT INTO "replay_games" VALUES('356caa79d3099ea6',1,'Ann (Black) against Bob (White), 0-1','{"format":2,"tags":{"white":"Bob","black":"Ann","result":"0-1","by moves":"american"},"moves":["11-15","22-18","15x22","25x18"],"fault":"","comments":[]}',NULL);
INSERT INTO "replay_games" VALUES('356caa79d3099ea6',2,'Ann (Black) against Bob (White)','{"format":2,"tags":{"white":"Bob","black":"Ann","result":"*","fen":"B:W18,19,20,21,23,25,27,29,30,31,32:B3,4,6,7,8,9,10,11,12,13,14","by moves":"american"},"moves":["10-15"],"fault":"","comments":[]}','{"format":1,"players":{"Black":"Ann","White":"Bob"},"mistakes":[{"number":1,"side":"Black","made":"10-15","made_outcome":{"pieces":-3,"kings":0,"game":0},"best":"11-15","best_outcome":{"pieces":-2,"kings":0,"game":0},"is_missed_shot":false,"cost":1000}],"depth":8,"remark":"","is_whole":true}');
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
INSERT INTO "replays" VALUES('356caa79d3099ea6',7,4102444800,'checkers',2,20000,NULL);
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
	result TEXT, channel_id BIGINT, 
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
INSERT INTO "time_zones" VALUES(2000,'UTC');
CREATE TABLE uptime (
	shards TEXT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	PRIMARY KEY (shards)
);
INSERT INTO "uptime" VALUES('all',4102444800);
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
CREATE INDEX ix_games_notify_at ON games (notify_at);
CREATE INDEX ix_clubs_due_at ON clubs (due_at);
CREATE INDEX ix_club_days_quiz_id ON club_days (quiz_id);
CREATE INDEX ix_club_days_scored ON club_days (scored);
CREATE INDEX ix_club_queue_added_at ON club_queue (added_at);
CREATE INDEX ix_club_queue_guild_id ON club_queue (guild_id);
CREATE INDEX ix_daily_scores_user_id ON daily_scores (user_id);
CREATE INDEX ix_daily_scores_scored_at ON daily_scores (scored_at);
CREATE INDEX ix_ratings_user_id ON ratings (user_id);
CREATE INDEX ix_ratings_played_at ON ratings (played_at);
CREATE INDEX ix_ratings_until ON ratings (guild_id, kind, until);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('submissions',1);
COMMIT;
