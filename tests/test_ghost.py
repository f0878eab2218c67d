"""Ghost, its shipped words, and other people's lists."""

import codecs
import random
from string import ascii_lowercase

import pytest

import gametree as gt
from gametree.games import Ghost
from gametree.games.ghost import SHIPPED

WORDS = {"cat", "crow", "dog", "émeu"}


def winning_letters(game):
    return "".join(a for a, value in gt.move_values(game).items() if value == 1)


def test_the_shipped_list_gives_munroes_letters():
    assert winning_letters(Ghost()) == "hjmz"


def test_the_shipped_list_is_filtered_and_keeps_its_notice():
    words, notice = Ghost().words, (SHIPPED.parent / "NOTICE").read_text("utf-8")
    unwelcome = codecs.decode("ovgpu juber snttbg puvax ergneq fyhg encr", "rot13")
    assert not words & {*unwelcome.split(), "xxiv"}
    assert {"assess", "cockpit", "grape", "mix"} <= words
    assert f"leaves {len(words):,}" in notice
    assert "Copyright 2000-2011 by Kevin Atkinson" in notice


def test_against_the_rules_as_spoken():
    def mover_wins(letters, words):
        return any(
            letters + letter not in words
            and any(word.startswith(letters + letter) for word in words)
            and not mover_wins(letters + letter, words)
            for letter in ascii_lowercase[:4]
        )

    rng = random.Random(0)
    for _ in range(200):
        words = ["".join(rng.choices("abc", k=rng.randint(1, 6))) for _ in range(9)]
        least = rng.randint(1, min(4, max(map(len, words))))
        wins = mover_wins("", {word for word in words if len(word) >= least})
        assert gt.solve(Ghost(words, least)).value == (1 if wins else -1)


def test_short_words_go_before_beginnings_are_taken():
    game = Ghost(["ox", "at", "atom"])
    assert game.actions("") == ["a"]
    assert not game.is_terminal("at")


def test_a_letter_that_leads_nowhere_loses():
    game = Ghost(["cat"])
    state = game.result("c", "X")
    assert (state, game.is_terminal(state)) == ("cx", True)
    assert (game.utility(state, gt.MAX), game.utility(state, gt.MIN)) == (1, -1)
    with pytest.raises(gt.GameTreeError, match="one letter"):
        game.result("c", "at")


@pytest.mark.parametrize(
    "data",
    [
        "cat\ncrow\ndog\némeu".encode(),
        "cat\r\ncrow \r\n\r\ndog\r\némeu\r\n".encode("utf-8-sig"),
        "cat\rcrow\rdog\re\u0301meu\r".encode("utf-16"),
        "CAT\nCROW\nDOG\nÉMEU\n".encode("cp1252"),
        "Cat, Crow, Ｄｏｇ, Émeu".encode(),
        '"cat";"crow";;\n"dog"\t"émeu"'.encode(),
        "# my own animals\ncat crow\ndog émeu".encode(),
        '["cat", "crow", "dog", "émeu"]'.encode(),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_file_however_it_was_saved(data, tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(data)
    assert Ghost(path).words == Ghost(str(path)).words == WORDS


def test_any_iterable():
    assert Ghost(word + "\n" for word in WORDS).words == WORDS


def test_what_is_left_out_is_said(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("My animals\ncat\ncat's\nParis\ncrow,12\ndog\némeu", "utf-8")
    with pytest.warns(UserWarning, match="4 entries .*'My animals'.*'Paris' and '12'"):
        assert Ghost(path).words == WORDS


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "It is empty"),
        (["12", "a-b"], "first entry is '12'"),
        (["ox"], "lower min_length"),
        (["cat", 7], "Word 2 is 7"),
        (7, "list of words"),
        ("cat dog", r"Cannot read .* such as \['cat', 'dog'\]"),
        (".", "Cannot read"),
    ],
)
def test_refusals(words, message):
    with pytest.raises(gt.GameTreeError, match=message):
        Ghost(words)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"PK\3\4", "Save the words as text"), (b"c\0a\0t\0", "as UTF-8 text")],
)
def test_a_file_that_cannot_be_read_is_refused(data, message, tmp_path):
    (tmp_path / "words").write_bytes(data)
    with pytest.raises(gt.GameTreeError, match=message):
        Ghost(tmp_path / "words")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("word", ["किताब", "हिन्दी", "น้ำตา", "สวัสดี"])
def test_a_vowel_mark_is_a_letter(word):
    game = Ghost([word])
    state = game.initial
    for letter in word:
        assert game.actions(state) == [letter]
        state = game.result(state, letter)
    assert game.is_terminal(state)
    assert gt.minimax(game).value == (-1) ** len(word)
