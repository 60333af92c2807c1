#!/usr/bin/env bash
# under_wine.sh FOLDER WORD...: Windows's Python on this checkout, under Wine. FOLDER keeps what is downloaded.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)

missing=
command -v wine >/dev/null || missing+=$'\n  Wine. On Debian or Ubuntu: sudo apt install wine wine64'
command -v micromamba >/dev/null || missing+=$'\n  micromamba, which fetches Python for Windows from conda-forge'
command -v ld >/dev/null || missing+=$'\n  GNU ld. On Debian or Ubuntu: sudo apt install binutils'
if [ -n "$missing" ]; then
    echo "The Windows tests need:$missing" >&2
    exit 1
fi

mkdir -p "$1"
folder=$(cd "$1" && pwd)
python=$folder/python
shift
export WINEPREFIX=$folder/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
unset DISPLAY WAYLAND_DISPLAY

if [ ! -e "$python/python.exe" ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$python" --platform win-64 -c conda-forge python=3.11
fi
# Wine 8 cannot run Microsoft's C library, and has one of its own.
rm -f "$python/ucrtbase.dll" "$python/Library/bin/ucrtbase.dll"

# wasmtime takes its random numbers from a library that Wine 8 lacks. This one passes the call to its older twin.
if [ ! -e "$python/bcryptprimitives.dll" ]; then
    printf 'LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$folder/forward.def"
    ld -m i386pep --shared --entry 0 -o "$python/bcryptprimitives.dll" "$folder/forward.def"
fi

if ! cmp -s "$checkout/pyproject.toml" "$folder/pyproject.toml"; then
    # pip would choose dependencies for this host, and not for Windows.
    # A later numpy calls crealf, which Wine 8 lacks.
    "$checkout/.venv/bin/python" -m pip install --quiet --disable-pip-version-check uv
    "$checkout/.venv/bin/uv" pip install --quiet --python-platform windows --python-version 3.11 \
        --target "$python/Lib/site-packages" "$checkout" pytest hypothesis 'numpy<2.2'
    # Only the project's metadata is wanted there.
    rm -rf "$python/Lib/site-packages/"{bbcbasic,vdu}
    cp "$checkout/pyproject.toml" "$folder"
fi

[ -d "$WINEPREFIX" ] || wine winecfg -v win10 >/dev/null 2>&1
# Through pipes, since Python cannot use the handles that Wine makes of some of the host's files.
WINEPATH="Z:$python/Library/bin" PYTHONPATH="Z:$checkout" wine "$python/python.exe" "$@" < <(:) 2>&1 | cat
