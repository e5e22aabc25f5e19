import pytest

from bot.core.errors import SettingsError
from bot.core.settings import load_settings


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".env", b"DISCORD_TOKEN=a.b-c"),
        (".env", b'\xef\xbb\xbfDISCORD_TOKEN = " a.b-c "  \r\n'),
        (".env", "DISCORD_TOKEN='Bot a.b-c'\r\n".encode("utf-16")),
        (".env.txt", "DISCORD_TOKEN=\u201cBot a.b-c\u201d".encode()),
    ],
)
@pytest.mark.usefixtures("terminal")
def test_the_token_as_people_save_it(tmp_path, monkeypatch, name, content):
    (tmp_path / name).write_bytes(content)
    assert load_settings().token == "a.b-c"
    assert "a.b-c" not in repr(load_settings())
    monkeypatch.setenv("DISCORD_TOKEN", "Bot other")
    assert load_settings().token == "other"


@pytest.mark.parametrize(
    ("count", "ids", "expected"),
    [
        ("4", "0, 2-3", (0, 2, 3)),
        ("4", "", None),
        ("", "0", "needs SHARD_COUNT"),
        ("2", "2", "from 0 to 1"),
        ("0", "", "at least 1"),
        ("2", "one", "must be a number"),
    ],
)
@pytest.mark.usefixtures("terminal")
def test_shard_settings(monkeypatch, count, ids, expected):
    monkeypatch.setenv("SHARD_COUNT", count)
    monkeypatch.setenv("SHARD_IDS", ids)
    if isinstance(expected, str):
        with pytest.raises(SettingsError, match=expected):
            load_settings()
    else:
        assert load_settings().shard_ids == expected
