# shellcheck shell=bash
# The Python packages, in .venv, at the versions in requirements.lock. Sourcing this brings system.sh too.

ROOT=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/../.." >/dev/null && pwd)
VENV=$ROOT/.venv
TOOLS=$ROOT/.tools
unset PYTHONDONTWRITEBYTECODE # it would compile TensorFlow anew at every import
# shellcheck source=scripts/setup/system.sh
. "$ROOT/scripts/setup/system.sh"

fail() { say "$*"; exit 4; }

# TensorFlow has no wheels for a newer Python.
is_supported() { "$1" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))' 2>/dev/null; }

find_python() {
    local python
    for python in "${WORDBOT_PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 \
        "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.1[1-4]*/bin/python3; do
        if is_supported "$python"; then "$python" -c 'import sys; print(sys.executable)'; return; fi
    done
    return 1
}

# Sets UV: the user's own if it is new enough, or a private one from pip.
find_uv() {
    for UV in "$TOOLS/uv/bin/uv" uv; do
        if "$UV" pip install --help 2>/dev/null | grep -e --group >/dev/null; then return; fi
    done
    UV=$TOOLS/uv/bin/uv
    say "Installing uv into .tools/"
    fetch_uv && return
    if ! python3 -c 'import ensurepip' 2>/dev/null; then
        case $(package_manager) in
            brew) install_system python@3.13 ;;
            *) install_system python3-venv ;;
        esac && fetch_uv && return
    fi
    fail "uv could not be installed. Check the network, or install uv yourself, and try again."
}

fetch_uv() {
    local python pip=(-m pip install --quiet --disable-pip-version-check "uv>=0.8")
    python=$(find_python) || python=python3
    rm -rf "$TOOLS/uv"
    if "$python" -m venv "$TOOLS/uv" >/dev/null 2>&1; then
        "$TOOLS/uv/bin/python" "${pip[@]}" >&2
    elif "$python" -m pip --version >/dev/null 2>&1; then # Debian's python3 comes without venv
        rm -rf "$TOOLS/uv"
        "$python" "${pip[@]}" --target "$TOOLS/uv" >&2
    else
        return 1
    fi
}

make_venv() {
    local python
    # A moved checkout's scripts still name its old place.
    if is_supported "$VENV/bin/python" && [ "$(cat "$VENV/.root" 2>/dev/null || echo "$ROOT")" = "$ROOT" ]; then return; fi
    python=$(find_python) || python=3.13 # which uv then fetches
    [ ! -e "$VENV" ] || say "Making .venv/ anew: it has moved, or its Python is gone or unsupported."
    rm -rf "$VENV"
    "$UV" venv --quiet --python "$python" "$VENV" >&2 ||
        fail "wordbot needs Python 3.11 to 3.14. Install one, or name one in WORDBOT_PYTHON, and try again."
}

# need_python run|train|test: install that use's packages, unless they are there from the same lock.
need_python() {
    local stamp=$VENV/.ready-$1 wanted packages
    [ "$1" = run ] || need_python run
    wanted="$ROOT $(cat "$ROOT/requirements.lock" "$ROOT/pyproject.toml" | cksum)"
    if [ -x "$VENV/bin/python" ] && [ -f "$stamp" ] && [ "$(<"$stamp")" = "$wanted" ]; then return; fi
    case $1 in
        run) packages=(--editable . --compile-bytecode) ;; # or the first launch would be slow
        train) packages=(--editable ".[train]") ;;
        test) packages=(--editable ".[train]" --group dev) ;;
    esac
    {
        find_uv
        make_venv
        case $1 in
            run) say "Installing the Python packages into .venv/" ;;
            *) say "Adding TensorFlow (about 2 GB) and the rest that scripts/$1 needs" ;;
        esac
        (cd "$ROOT" && "$UV" pip install --quiet --python "$VENV/bin/python" --constraint requirements.lock "${packages[@]}") ||
            fail "The Python packages could not be installed. Check the network and the free disk space, and try again."
    } </dev/null >&2
    echo "$ROOT" >"$VENV/.root"
    "$VENV/bin/python" -m compileall -q "$ROOT/bot" "$ROOT/ocr_model" >/dev/null || true
    echo "$wanted" >"$stamp"
}
