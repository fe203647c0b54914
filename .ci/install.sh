# shellcheck shell=bash disable=SC2154
# Installs packages for .ci/step.sh. Several steps may ask at once, and asking twice costs nothing.

# locked FILE COMMAND...: the command does not inherit the lock, so a daemon that it starts cannot keep it.
locked() {
    {
        flock 9
        "${@:2}" 9>&-
    } 9>"$1"
}

retry() { "$@" || { sleep 5 && "$@"; } || { sleep 30 && "$@"; }; }

has_apt() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || return 1
    done
}

fetch_apt() {
    has_apt "$@" && return
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600 -o Acquire::Retries=3)
    local install=("${apt[@]}" install -y --no-install-recommends -o Dpkg::Options::=--force-unsafe-io "$@")
    # The lists are refreshed only when they turn out to be missing or stale.
    "${install[@]}" >/dev/null 2>&1 || { "${apt[@]}" update || true; "${install[@]}" >/dev/null; }
}

install_apt() { has_apt "$@" || locked "$tools/apt.lock" retry fetch_apt "$@"; }

has_conda() { [[ -f $tools/$1/declared && $(<"$tools/$1/declared") == "${*:2}" ]]; }

fetch_conda() {
    has_conda "$@" && return
    rm -rf "${tools:?}/${1:?}"
    micromamba create -y -q -p "$tools/$1" -c conda-forge "${@:2}" && echo "${*:2}" >"$tools/$1/declared"
}

install_conda() { has_conda "$@" || locked "$tools/conda.lock" retry fetch_conda "$@"; }

install_declared() {
    local lines line words
    mapfile -t lines < <(grep -E '^# (apt|conda): ' "$1")
    for line in "${lines[@]}"; do
        read -ra words <<<"$line"
        "install_${words[1]%:}" "${words[@]:2}"
    done
}
