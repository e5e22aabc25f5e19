BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('8');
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
INSERT INTO "own_challenges" VALUES(2000,'typed',0,'{"format":2,"name":"typed","shape":"function","summary":"Swap a pair.","statement":"Swap a pair.","starter":"def turn(pair):\n    # Work out the answer, and return it.\n    return None\n","examples":[{"given":"turn((1, 2))","answer":{"tuple":[2,1]}},{"given":"turn((3, None))","answer":{"tuple":[null,3]}}],"files":{},"seconds":3}','NAME, FUNCTION = "typed", "turn"
STATEMENT = "Swap a pair."
CASES = [[(1, 2)], [(3, None)]]
def solution(pair): return pair[::-1]
','Swap a pair.');
INSERT INTO "own_challenges" VALUES(2000,'count-pips',0,'{"format":2,"name":"count-pips","shape":"program","summary":"Read a player''s checkers from one line, and print their pip count.","statement":"# Count the pips\n\nRead a player''s checkers from one line, and print their pip count.\n\nEach number is the point that one checker stands on, and so the pips that it needs to bear off.\n\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\n\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\nCount every checker.\n\nThe last line.","starter":"","examples":[{"given":"6 6 5 1\n","answer":"Pips: 18\n"},{"given":"24\n","answer":"Pips: 24\n"}],"files":{},"seconds":3}','{"format":1,"pairs":[{"name":"1","typed":"6 6 5 1\n","expected":"Pips: 18\n","is_hidden":false},{"name":"2","typed":"24\n","expected":"Pips: 24\n","is_hidden":false},{"name":"hidden/1","typed":"13 13 13 8 6 2\n","expected":"Pips: 55\n","is_hidden":true}],"helpers":{},"seconds":3}','Read a player''s checkers from one line, and print their pip count.');
INSERT INTO "own_challenges" VALUES(2000,'dice-cup',0,'{"format":2,"name":"dice-cup","shape":"tests","summary":"Write a class `Cup` that holds dice.","statement":"# A dice cup\n\nWrite a class `Cup` that holds dice.\n\n- `add(face)` puts a die in. Unless `face` is from 1 to 6, it raises `ValueError(\"no such die\")`.\n- `average()` returns the mean of the faces.","starter":"class Cup:\n    def add(self, face):\n        pass\n\n    def average(self):\n        pass\n","examples":[],"files":{},"seconds":3}','{"format":1,"module":"solution","files":{"test_cup.py":"import pytest\nfrom solution import Cup\n\n\ndef test_the_average_of_two_dice():\n    cup = Cup()\n    cup.add(2)\n    cup.add(5)\n    assert cup.average() == pytest.approx(3.5)\n\n\n@pytest.mark.parametrize(\"face\", [0, 7])\ndef test_a_face_that_no_die_has(face):\n    with pytest.raises(ValueError, match=\"no such die\"):\n        Cup().add(face)\n\n\n@pytest.mark.hidden  # students learn only how many of these pass\ndef test_two_cups_are_separate():\n    first, second = Cup(), Cup()\n    first.add(1)\n    second.add(6)\n    assert second.average() == 6\n"},"visible_files":["test_cup.py"],"hidden_files":[],"helpers":[],"defined":["Cup"],"visible":3,"hidden":1,"plain_results":["average()"],"seconds":3}','Write a class `Cup` that holds dice.');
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
