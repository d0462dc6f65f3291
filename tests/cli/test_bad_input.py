"""Invalid input exits with code 2 and one error message, prints no result and writes no file."""

from pathlib import Path

import pytest

from tests.rendering.sample_results import DUEL_PATH


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "expected_message"),
    [
        ("run goblin-ambsh", "Did you mean 'goblin-ambush'"),
        ("run {} -n 0", "whole number from 1"),
        ("run {} -n many", "Invalid value for '-n'"),
        ("run {} --sed 3", "No such option: --sed (Possible options: --seed"),
        ("run {} --seed -1", "seed must be a whole number from 0"),
        ("run {} --jobs 0", "jobs must be a whole number from 1"),
        ("run {} --lang de", "Choose en or ru"),
        ("run {} --policy nave", "Did you mean 'naive'"),
        ("run {} --encounter camp", "no encounter 'camp'"),
        ("run {} --set foes.brute.hp", "PATH=VALUE"),
        ("run {} --set foes.brut.hp=3", "Did you mean 'brute'"),
        ("run {} --set foes.brute.hp=3 --set foes.brute.hp=4", "--set names foes.brute.hp twice"),
        ("run {} --by creatre", "Did you mean 'creature'"),
        ("run {} --target-error 5", "0.01 is ±1 point"),
        ("run {} -o out.txt", "End the file name in .csv"),
        ("run {} --table lines", "add -o FILE.csv"),
        ("run {} --plot hp -o out.csv", "add -o FILE.png"),
        ("run {} --cluster=", "address is empty"),
        ("reserve {} --caps 0,x", "reserve cap"),
        ("campaign first-week --days 3", "campaign.repeat"),
        ("compare {}", "nothing to compare"),
        ("compare {} missing.parquet", "missing.parquet: there is no such file"),
        ("sweep {}", "Missing option '--vary'"),
        ("sweep {} --vary foes.brute.hp=", "value is missing"),
        ("sweep {} --vary foes.brute.hp=3 --vary foes.brute.hp=4", "--vary names foes.brute.hp twice"),
        ("sweep {} --vary foes.brute.hp=3 --target 85", "Write 85% as 0.85"),
        ("tune {} --vary foes.brute.hp=3..9 --target 85", "Write 85% as 0.85"),
        ("rank {} --monsters dragon", "no monster or hero 'dragon'"),
        ("report {} -o out.csv", "End the file name in .html"),
        ("replay {} 5", "Pick a battle with --battle"),
        ("replay {} --battle worst", "Did you mean 'worst-loss'"),
        ("replay {} --dice 9", "number 1 is 9, but at that point 'hero' rolls a d6"),
        ("replay {} --html -o out.txt", "End the file name in .html"),
        ("check missing.yaml", "no file or bundled name 'missing.yaml'"),
        ("list monster", "Did you mean 'monsters'"),
        ("list scenarios --from starter", "name no pack"),
        ("show gobln", "Did you mean 'goblin'"),
        ("export starter -o pack.doc", ".xlsx or .csv"),
        ("rnu", "No such command"),
    ],
)
def test_invalid_input_exits_with_one_error_and_no_output(command, line, expected_message):
    result = command(line, DUEL_PATH)
    assert (result.exit_code, result.stdout, result.stderr.count("Error: ")) == (2, "", 1)
    assert expected_message in result.stderr
    assert list(Path().iterdir()) == []


def test_file_error_reports_line_number(command):
    Path("бой.yaml").write_text("party: {hero: {hp: 5}}\nfoes:\n  rat: {hp: 3, sped: 2}\n", encoding="utf-8")
    result = command("check бой.yaml")
    assert result.exit_code == 2
    assert "бой.yaml:3" in result.stderr
    assert "Did you mean 'speed'" in result.stderr
