-- The tiny lab, as wordlabs 0.1.0 graded it, with one manual mark. Never write it again.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('b838f49b61dd46f88d96e2a0445c180a','tiny',NULL,'wordlabs');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('2260454cba3e4cca9ee2a9dc0693e252','split_words','3110b53461014a458c4fe5a3e8530b04','SolutionCell');
INSERT INTO "base_cell" VALUES('0edad9dc62924c029f72b082985a098a','split_words-check','3110b53461014a458c4fe5a3e8530b04','GradeCell');
INSERT INTO "base_cell" VALUES('a5a8338f8f5c4ed181abb3d7ffbc44f5','count_words','3110b53461014a458c4fe5a3e8530b04','SolutionCell');
INSERT INTO "base_cell" VALUES('4f65b9df30a4441c8f460cc65e50d1a9','count_words-check','3110b53461014a458c4fe5a3e8530b04','GradeCell');
INSERT INTO "base_cell" VALUES('03dae341896c4c48b91c10243b6275eb','longest_word','3110b53461014a458c4fe5a3e8530b04','SolutionCell');
INSERT INTO "base_cell" VALUES('0f66c801d3e5401f838bbbf714a3f611','longest_word-check','3110b53461014a458c4fe5a3e8530b04','GradeCell');
INSERT INTO "base_cell" VALUES('ae5ee683dd484dc6a0198acd37871fe4','why','3110b53461014a458c4fe5a3e8530b04','GradeCell');
INSERT INTO "base_cell" VALUES('049abd626daf4814b7604c15067b79c8','why','3110b53461014a458c4fe5a3e8530b04','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('9e0f8216615a47d99cc5044e009112a2','87bac3716a854efdaf82ac5ebf64715e','2260454cba3e4cca9ee2a9dc0693e252',NULL,NULL);
INSERT INTO "comment" VALUES('f335981feea04769b2b93ce328956edd','87bac3716a854efdaf82ac5ebf64715e','a5a8338f8f5c4ed181abb3d7ffbc44f5',NULL,NULL);
INSERT INTO "comment" VALUES('5e255ea2466e472fb27cb2a218e3f630','87bac3716a854efdaf82ac5ebf64715e','03dae341896c4c48b91c10243b6275eb',NULL,NULL);
INSERT INTO "comment" VALUES('d22ca6fd7ffa4f34b1e7d94539568dd4','87bac3716a854efdaf82ac5ebf64715e','049abd626daf4814b7604c15067b79c8',NULL,'Nearly.');
INSERT INTO "comment" VALUES('91c448de89bd45cf94c4bf1e8a846d9e','0189175724d147879f886894620cc7bb','2260454cba3e4cca9ee2a9dc0693e252',NULL,NULL);
INSERT INTO "comment" VALUES('a9aefbee63374fb988a74d5ea485aade','0189175724d147879f886894620cc7bb','a5a8338f8f5c4ed181abb3d7ffbc44f5',NULL,NULL);
INSERT INTO "comment" VALUES('26d3c4a9efff47289ffdf8e1c7718ab1','0189175724d147879f886894620cc7bb','03dae341896c4c48b91c10243b6275eb',NULL,NULL);
INSERT INTO "comment" VALUES('f5e3d4afb18045f7a6d8b1a1d2ddcc24','0189175724d147879f886894620cc7bb','049abd626daf4814b7604c15067b79c8',NULL,NULL);
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('wordlabs');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('1a18168cb5594d828cb31e66b0608405','87bac3716a854efdaf82ac5ebf64715e','0edad9dc62924c029f72b082985a098a',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('909c75755ff64c2eb5fb57c4ab0d8e68','87bac3716a854efdaf82ac5ebf64715e','4f65b9df30a4441c8f460cc65e50d1a9',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('d201fbc99d8b4612adb59e84c0580eeb','87bac3716a854efdaf82ac5ebf64715e','0f66c801d3e5401f838bbbf714a3f611',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('c227cbab82234f43a7b460ee2c26335e','87bac3716a854efdaf82ac5ebf64715e','ae5ee683dd484dc6a0198acd37871fe4',NULL,4.0,NULL,0);
INSERT INTO "grade" VALUES('db90318db2514c43ba50da9db22eb8de','0189175724d147879f886894620cc7bb','0edad9dc62924c029f72b082985a098a',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('63b89e13a2974578ad47e71c3258bb2d','0189175724d147879f886894620cc7bb','4f65b9df30a4441c8f460cc65e50d1a9',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3774f93f17b0452f980e21e29c837eea','0189175724d147879f886894620cc7bb','0f66c801d3e5401f838bbbf714a3f611',4.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('0329b16b740e4016afc3fadc284087b7','0189175724d147879f886894620cc7bb','ae5ee683dd484dc6a0198acd37871fe4',NULL,NULL,NULL,1);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('0edad9dc62924c029f72b082985a098a',2.0,'code');
INSERT INTO "grade_cells" VALUES('4f65b9df30a4441c8f460cc65e50d1a9',4.0,'code');
INSERT INTO "grade_cells" VALUES('0f66c801d3e5401f838bbbf714a3f611',4.0,'code');
INSERT INTO "grade_cells" VALUES('ae5ee683dd484dc6a0198acd37871fe4',5.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('3110b53461014a458c4fe5a3e8530b04','tiny','b838f49b61dd46f88d96e2a0445c180a','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('2260454cba3e4cca9ee2a9dc0693e252');
INSERT INTO "solution_cells" VALUES('a5a8338f8f5c4ed181abb3d7ffbc44f5');
INSERT INTO "solution_cells" VALUES('03dae341896c4c48b91c10243b6275eb');
INSERT INTO "solution_cells" VALUES('049abd626daf4814b7604c15067b79c8');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('73f114fe9ed2492aa23d5726ecf99239','intro','markdown',1,'# A tiny lab

It counts words: $n = \sum_w c_w$.','89fdfb331ed28720ea63138410374857','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('6be5537f53a544ca84716ff222740a53','setup','code',1,'from collections import Counter

import wordlabs

wordlabs.start("tiny")','3f9427e1ee0151db9ec4f463bd215544','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('77593e9061e14adb83ec9f1e9ee261c0','split_words-text','markdown',1,'## Write `split_words`','a2ec4ba63a2b88500a8da9d75da8ca93','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('9cd890fc62f24a26bae62aebc5a1a5a5','split_words','code',0,'def split_words(text):
    """The words of `text`, in lower case."""
    # YOUR CODE HERE
    raise NotImplementedError()','c1140363952e14cc0b0b181ecedf1418','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('094d0c91746c4a04ae578f9df4fff077','split_words-check','code',1,'wordlabs.check("split_words")
### BEGIN HIDDEN TESTS
from autograder.hidden import mark

mark("tiny.split_words")
### END HIDDEN TESTS','8a36779425d129bbc6515d37e4df993b','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('a005c910a10c4238b44a25bd5bcb413b','show','code',1,'sample = "To be or not to be"
if wordlabs.ready("split_words"):
    print(split_words(sample))','9e0b301979bef31993d39afb31cf5244','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('29a5dd69ad0740d8a772bce79fbc1635','count_words-text','markdown',1,'## Write `count_words`','3fc9a422b540615d7700c30b8945fec6','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('faa8228439e443deaa96b41fe394b7aa','count_words','code',0,'def count_words(text):
    """How often each of the words of `text` occurs."""
    # YOUR CODE HERE
    raise NotImplementedError()','cb7dec212b1e28876e4a0c5d06e7e19f','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('20e7dfeaa2d040b5b147366e6bbd157d','count_words-check','code',1,'wordlabs.check("count_words")
### BEGIN HIDDEN TESTS
from autograder.hidden import mark

mark("tiny.count_words")
### END HIDDEN TESTS','92834a5d2d2dc365cdb6c57cb2652d33','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('eb6e89c80727447fbc98edbdf71cb89b','longest_word-text','markdown',1,'## Write `longest_word`','d7a47dfff1b308955b56e0cca4f467f8','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('110eaa08dbf6486e8261096ee2c589bb','longest_word','code',0,'def longest_word(words):
    """The first of the longest words. Raises an error if there are none."""
    # YOUR CODE HERE
    raise NotImplementedError()','2b133b129b9747d564a0bbd9f6af45ba','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('a37a4d1e195e48898927ce13d068466f','longest_word-check','code',1,'wordlabs.check("longest_word")
### BEGIN HIDDEN TESTS
from autograder.hidden import mark

mark("tiny.longest_word")
### END HIDDEN TESTS','904ba981910b4db93be430163a81803e','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('06d72d4e1e42457d8e7181f30c199245','why-text','markdown',1,'What does counting words lose?','36ff82fd3aa90d6142d888f81c3aeffb','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('34ff212dc6ee4d57bab449fb07fe3f86','why','markdown',0,'YOUR ANSWER HERE','fd0f5f980a73a86794aa043d24b68ecf','3110b53461014a458c4fe5a3e8530b04');
INSERT INTO "source_cell" VALUES('a918b947a8284942942ca34c48fcd3f7','progress','code',1,'wordlabs.progress()','ed256c48a0d7ce74fafb4c031e342f58','3110b53461014a458c4fe5a3e8530b04');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('slips',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('right',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('c63ece442f6d4262bdb57ddbe24aa9e7','b838f49b61dd46f88d96e2a0445c180a','slips',NULL,NULL);
INSERT INTO "submitted_assignment" VALUES('41bdd830dee84b30a92d9d6e27b1ae4c','b838f49b61dd46f88d96e2a0445c180a','right',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('87bac3716a854efdaf82ac5ebf64715e','c63ece442f6d4262bdb57ddbe24aa9e7','3110b53461014a458c4fe5a3e8530b04',0,NULL);
INSERT INTO "submitted_notebook" VALUES('0189175724d147879f886894620cc7bb','41bdd830dee84b30a92d9d6e27b1ae4c','3110b53461014a458c4fe5a3e8530b04',0,NULL);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
CREATE TABLE wordlabs_result (
    assignment TEXT NOT NULL,
    student_id TEXT NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (assignment, student_id)
);
INSERT INTO "wordlabs_result" VALUES('tiny','slips','{"student": "slips", "lab": "tiny", "submission_digest": "f28dc8a94be1086ac40fd8c5223878a8", "lab_digest": "116689cd5981f3b58a1e2d8109b6fc44", "problem": "", "repairs": [], "cells": [{"notebook": "tiny", "cell": "split_words-check", "title": "split_words", "points": 2.0, "score": 2.0, "attempted": true, "explanation": "split_words: all 2 checks passed", "mistake": "", "hint": "", "doubt": "", "answer": "split_words", "answer_digest": "5c8a955a0bf371d9dc59f9aaadfdb4db", "set_aside": []}, {"notebook": "tiny", "cell": "count_words-check", "title": "count_words", "points": 4.0, "score": 1.0, "attempted": true, "explanation": "count_words: 1 of 2 checks passed\n\n  \u2713 finds the words\n  \u2717 counts repeats\n\n  For         count_words(''a b a'')\n  expected    {''a'': 2, ''b'': 1}\n  you gave    {''a'': 1, ''b'': 1}\n\n  Your result[''a''] is 1, where 2 was expected.\n\n  A word may occur more than once.", "mistake": "slip in count_words", "hint": "A word may occur more than once.", "doubt": "", "answer": "count_words", "answer_digest": "d6775a9857586d2ea91d69b6c2c3b42a", "set_aside": []}, {"notebook": "tiny", "cell": "longest_word-check", "title": "longest_word", "points": 4.0, "score": 4.0, "attempted": true, "explanation": "longest_word: all 2 checks passed", "mistake": "", "hint": "", "doubt": "", "answer": "longest_word", "answer_digest": "5ce141c3a217b4e84d7eb0f743b7ebd8", "set_aside": []}, {"notebook": "tiny", "cell": "why", "title": "why", "points": 5.0, "score": null, "attempted": true, "explanation": "", "mistake": "", "hint": "", "doubt": "", "answer": "why", "answer_digest": "eb680610c65ca7baaf74e810e8211b68", "set_aside": []}]}');
INSERT INTO "wordlabs_result" VALUES('tiny','right','{"student": "right", "lab": "tiny", "submission_digest": "26f57be443fcafad42af96615a180a11", "lab_digest": "116689cd5981f3b58a1e2d8109b6fc44", "problem": "", "repairs": [], "cells": [{"notebook": "tiny", "cell": "split_words-check", "title": "split_words", "points": 2.0, "score": 2.0, "attempted": true, "explanation": "split_words: all 2 checks passed", "mistake": "", "hint": "", "doubt": "", "answer": "split_words", "answer_digest": "5c8a955a0bf371d9dc59f9aaadfdb4db", "set_aside": []}, {"notebook": "tiny", "cell": "count_words-check", "title": "count_words", "points": 4.0, "score": 4.0, "attempted": true, "explanation": "count_words: all 2 checks passed", "mistake": "", "hint": "", "doubt": "", "answer": "count_words", "answer_digest": "ed3dc240a385be8627b5ab3faa0ad305", "set_aside": []}, {"notebook": "tiny", "cell": "longest_word-check", "title": "longest_word", "points": 4.0, "score": 4.0, "attempted": true, "explanation": "longest_word: all 2 checks passed", "mistake": "", "hint": "", "doubt": "", "answer": "longest_word", "answer_digest": "5ce141c3a217b4e84d7eb0f743b7ebd8", "set_aside": []}, {"notebook": "tiny", "cell": "why", "title": "why", "points": 5.0, "score": null, "attempted": true, "explanation": "", "mistake": "", "hint": "", "doubt": "", "answer": "why", "answer_digest": "eb680610c65ca7baaf74e810e8211b68", "set_aside": []}]}');
COMMIT;
