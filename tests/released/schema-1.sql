-- A database as schema 1 wrote it, with its expiry times moved to 2100. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE assignments (
	guild_id BIGINT NOT NULL, 
	challenge TEXT NOT NULL, 
	deadline BIGINT, 
	PRIMARY KEY (guild_id, challenge)
);
INSERT INTO "assignments" VALUES(2000,'mine',4102444800);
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
CREATE TABLE submissions (
	id INTEGER NOT NULL, 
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
	code TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "submissions" VALUES(1,2000,7,'user7','mine',4102444800,'python',53,21,21,NULL,NULL,'def dice_moves(a, b): return (a + b) * (1 + (a == b))');
CREATE INDEX ix_submissions_submitted_at ON submissions (submitted_at);
CREATE INDEX ix_submissions_class ON submissions (guild_id, challenge);
CREATE INDEX ix_submissions_student ON submissions (user_id, submitted_at, size);
COMMIT;
