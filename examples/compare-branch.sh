#!/bin/sh
# Usage: compare-branch.sh BASE BUILD_SCRIPT [CYCLES_BENCH_OPTION...]
#
# Gates this checkout against its merge base with the branch BASE, with the exit statuses of
# cycles-bench. The threshold is 1%, unless an option is --fail-above. BUILD_SCRIPT is as for
# --build-script, and $tree in it is the top directory of each side's sources:
#
#   compare-branch.sh origin/main 'cc -O2 $CYCLES_CFLAGS "$tree"/bench.c "$tree"/src/*.c -o "$CYCLES_OUTPUT"'
#
# A command that does not name $CYCLES_OUTPUT is taken as a compiler command, as for --build.
trap 'exit 2' HUP INT TERM
exit_with_error() { echo "${0##*/}: $1" >&2 && exit 2; }
[ $# -ge 2 ] || exit_with_error 'expected BASE BUILD_SCRIPT [OPTION...]'
base_branch=$1 script=$2
shift 2
# shellcheck disable=SC2016
case $script in
*'$tree'* | *'${tree}'*) ;;
*) exit_with_error 'the build script does not use $tree, so both sides would be built from the same sources' ;;
esac
case $script in *CYCLES_OUTPUT*) mode=--build-script ;; *) mode=--build ;; esac

head_tree=$(git rev-parse --show-toplevel) || exit 2
base_commit=$(git merge-base "$base_branch" HEAD) ||
    exit_with_error "HEAD has no merge base with $base_branch: fetch that branch, and the history of both (git fetch --unshallow)"

# Unlike an archive, a worktree has the submodules, and the files that are marked export-ignore.
base_tree=$(mktemp -d) || exit 2
trap 'git worktree remove --force "$base_tree" || rm -rf "$base_tree"' EXIT
git worktree add --quiet --detach "$base_tree" "$base_commit" >&2 &&
    git -C "$base_tree" submodule --quiet update --init --recursive >&2 || exit 2

# print_side VARIABLE: prints the script with that variable in place of tree.
print_side() { printf '%s\n' "$script" | sed "s/\\\$tree/\$$1/g; s/\\\${tree}/\${$1}/g"; }
export base_tree head_tree
cycles-bench $mode --fail-above=1% --name=base --name=head "$@" "$(print_side base_tree)" "$(print_side head_tree)"
