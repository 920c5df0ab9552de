# Sourced by the other scripts. Sets $python, and defines `install REQUIREMENTS_FILE`.
# pip comes last, so a .venv without it was interrupted.
if [ ! -e .venv/bin/pip ] && [ ! -e .venv/Scripts/pip.exe ]; then
  system_python=${PYTHON:-$(command -v python3 || command -v python)}
  "$system_python" -c 'import sys; sys.version_info < (3, 11) and sys.exit("Python 3.11 or newer is needed.")'
  "$system_python" -m venv .venv
fi
# Git Bash on Windows has the second layout.
python=.venv/bin/python
[ -x "$python" ] || python=.venv/Scripts/python

# Skipped while the requirements are unchanged, so that the app also starts offline.
install() {
  local stamp=".venv/installed-$1"
  if ! cat requirements*.txt | cmp -s - "$stamp"; then
    echo "Installing $1 into .venv" >&2
    "$python" -m pip install --quiet --disable-pip-version-check -r "$1"
    cat requirements*.txt > "$stamp"
  fi
}
