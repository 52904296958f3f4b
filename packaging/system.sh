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

# On a Mac: pipx with its Python, from Homebrew, and Apple's compiler for llama.cpp.
install_mac_tools() {
  if ! xcode-select -p >/dev/null 2>&1; then
    echo "Install Apple's compiler first. Run: xcode-select --install" >&2
    exit 4
  fi
  command -v pipx >/dev/null && return
  if ! command -v brew >/dev/null; then
    echo "Install Python 3.11 or newer and pipx first: docs/install.md" >&2
    exit 4
  fi
  read -r -p "pipx is missing. Install it with Homebrew? [y/N] " answer || answer=
  [[ $answer == [yY]* ]] || { echo "Run: brew install pipx" >&2; exit 4; }
  brew install pipx
}

find_python() {
  local python
  for python in python3 python3.14 python3.13 python3.12 python3.11; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue
    "$python" -c 'import sys; print(sys.executable)'
    return
  done
  echo "desktop-agent needs Python 3.11 or newer." >&2
  return 4
}
