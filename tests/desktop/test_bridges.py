"""What `launch` adds to a program's environment."""

from desktop_agent.desktop import bridges


def test_a_java_without_the_bridge_is_left_alone(tmp_path):
    assert "JAVA_TOOL_OPTIONS" not in bridges.variables(tmp_path / "bin/java", {})


def test_the_user_s_own_gtk_modules_stay(tmp_path):
    found = bridges.variables(tmp_path / "gimp", {"GTK_MODULES": "canberra:gail"})
    assert found == {"GTK_MODULES": "canberra:gail:atk-bridge"}
