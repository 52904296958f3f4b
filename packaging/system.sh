# Shared by quickstart and test, which run from the repository's root.

# Installs the packages in the given lists that are missing. It asks before it uses sudo.
install_system_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here, so install the system packages yourself: docs/install.md" >&2
    return
  fi
  local package missing=() as_root=()
  while read -r package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] && continue
    # Ubuntu has Chromium only as a snap, behind a package of another name.
    [ "$package" = chromium ] && command -v chromium >/dev/null && continue
    missing+=("$package")
  done < <(grep -hv '^#' "$@")
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" != 0 ]; then
    as_root=(sudo)
    echo "Missing packages: ${missing[*]}" >&2
    if [ -z "${CI:-}" ]; then
      read -r -p "Install them with sudo apt-get? [y/N] " answer || answer=
      [[ $answer == [yY]* ]] || { echo "Run: sudo apt-get install ${missing[*]}" >&2; exit 4; }
    fi
  fi
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qy --no-install-recommends "${missing[@]}"
}

# On a Mac: pipx and a Python that fits, from Homebrew.
install_mac_tools() {
  local missing=()
  command -v pipx >/dev/null || missing+=(pipx)
  find_python >/dev/null 2>&1 || missing+=(python@3.13)
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! command -v brew >/dev/null; then
    echo "Install Python 3.13 and pipx first: docs/install.md" >&2
    exit 4
  fi
  read -r -p "Missing: ${missing[*]}. Install with Homebrew? [y/N] " answer || answer=
  [[ $answer == [yY]* ]] || { echo "Run: brew install ${missing[*]}" >&2; exit 4; }
  brew install "${missing[@]}"
}

# onnxruntime has no wheel for Python 3.15, nor for 3.14 on an Intel Mac.
find_python() {
  local python newest=14
  [ "$(uname -sm)" = "Darwin x86_64" ] && newest=13
  for python in python3 python3.13 python3.12 python3.11 python3.14; do
    "$python" -c "import sys; sys.exit(not 11 <= sys.version_info[1] <= $newest)" 2>/dev/null || continue
    "$python" -c 'import sys; print(sys.executable)'
    return
  done
  echo "desktop-agent needs a Python from 3.11 to 3.$newest." >&2
  return 4
}
