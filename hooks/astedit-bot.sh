#!/usr/bin/env bash
# A lint-fix bot for any CI service. Every input is an environment variable; docs/ci.md lists them.
set -euo pipefail

mode=${ASTEDIT_MODE:-check}
remote=${ASTEDIT_REMOTE:-origin}
branch=${ASTEDIT_BRANCH:-}
base=${ASTEDIT_BASE:-}
formatter=${ASTEDIT_FORMATTER:-true}
attempts=3

fail() {
  printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
  exit 2
}

# Sets `words` from ASTEDIT_ARGS. Quotes work as in a shell, but nothing is expanded or run.
split_arguments() {
  local line word takes_code=false
  words=()
  while IFS= read -r line; do
    line=${line%$'\r'}
    if $takes_code && [[ $line != [\'\"]* ]]; then
      # Code on a line of its own needs no quotes.
      words+=("$line")
    elif [[ $line = *[![:space:]]* ]]; then
      xargs true <<<"$line" 2>/dev/null || fail "a quote is not closed in the options" "correct this line: $line"
      while IFS= read -r -d '' word; do words+=("$word"); done < <(xargs printf '%s\0' <<<"$line")
    fi
    case $line in
      -p | -r | --pattern | --rewrite | --given | --import) takes_code=true ;;
      *) takes_code=false ;;
    esac
  done <<<"${ASTEDIT_ARGS:-}"
}

since=${ASTEDIT_SINCE:-}
options=(--repeat)
check_options=("--format=${ASTEDIT_FORMAT:-text}")
[ "${ASTEDIT_CHANGED_LINES:-false}" != true ] || options+=(--changed-lines)
[ "$formatter" = true ] || options+=(--no-formatter)
split_arguments
set -- ${words[@]+"${words[@]}"}
while [ $# -gt 0 ]; do
  case $1 in
    --) options+=("$@"); break ;;
    --fail-on=*) check_options+=("$1") ;;
    --since=*) since=${1#*=} ;;
    --fail-on | --since)
      [ $# -gt 1 ] || fail "$1 has no value" "correct the options"
      if [ "$1" = --since ]; then since=$2; else check_options+=("$1=$2"); fi
      shift
      ;;
    *) options+=("$1") ;;
  esac
  shift
done

# With a part of the history, the merge base may be missing or wrong.
deepen() {
  [ "$(git rev-parse --is-shallow-repository)" = false ] || git fetch --quiet --no-tags --unshallow -- "$remote"
}

# Prints the commit that a revision names. One that the clone lacks is fetched, as a branch or by its id.
commit_named() {
  git rev-parse --quiet --verify --end-of-options "$1^{commit}" && return
  git fetch --quiet --no-tags -- "$remote" "${1#"$remote"/}" || fail "'$1' is not a commit" "correct 'since'"
  git rev-parse FETCH_HEAD
}

if [ -n "$since" ]; then
  deepen
  since=$(set -e; commit_named "$since")
  options=("--since=$since" "${options[@]}")
fi

check() {
  if [ -n "${ASTEDIT_REPORT:-}" ]; then
    git astedit check "${check_options[@]}" "${options[@]}" >"$ASTEDIT_REPORT"
  else
    git astedit check "${check_options[@]}" "${options[@]}"
  fi
}

suggest() {
  command -v reviewdog >/dev/null || fail "reviewdog is not on the PATH" "install it in an earlier step"
  local report status=0
  report=$(git astedit check "${check_options[@]}" --format=rdjson "${options[@]}") || status=$?
  [ "$status" -le 1 ] || return "$status"
  reviewdog -f=rdjson -name=astedit -filter-mode=nofilter "-reporter=${ASTEDIT_REPORTER:-github-pr-review}" <<<"$report"
  return "$status"
}

tip() {
  git fetch --quiet --no-tags -- "$remote" "refs/heads/$1"
  git rev-parse FETCH_HEAD
}

commit_the_fix() {
  local bot
  bot=$(git var GIT_COMMITTER_IDENT | sed 's/.*<\(.*\)>.*/\1/')
  if [ "$(git log -1 --format=%ce)" = "$bot" ] &&
    [ -n "$(git log -1 --format='%(trailers:key=Astedit-Version)')" ]; then
    echo "The last commit is the bot's own."
    return
  fi
  git astedit fix --commit "--message=${ASTEDIT_MESSAGE:-}" "${options[@]}"
}

merge_the_base() {
  local base_tip flags=(--strategy=astedit --strategy-option=strict --no-edit --no-verify)
  flags+=("--message=${ASTEDIT_MESSAGE:-Merge $base into $branch}")
  [ "$formatter" = true ] || flags+=(--strategy-option=no-formatter)
  base_tip=$(set -e; tip "$base")
  git merge "${flags[@]}" "$base_tip" && return
  git rev-parse --quiet --verify MERGE_HEAD >/dev/null || fail "the merge could not start" "correct what git reports"
  git merge --abort
  echo "The merge needs a person, so nothing was pushed. Run it with: git merge -s astedit $remote/$base" >&2
  exit 1
}

# Runs a function that may commit on the tip of the branch, and pushes the result. It starts again if the branch moves.
push() {
  local make_commit=$1 verb=$2 start latest
  git check-ref-format "refs/heads/$branch" || fail "there is no branch to push to" "set ASTEDIT_BRANCH"
  git diff --quiet HEAD -- || fail "the checkout has uncommitted changes" "run the bot before steps that edit files"
  git config user.name >/dev/null || export GIT_AUTHOR_NAME="git astedit" GIT_COMMITTER_NAME="git astedit"
  git config user.email >/dev/null ||
    export GIT_AUTHOR_EMAIL=astedit@bot.invalid GIT_COMMITTER_EMAIL=astedit@bot.invalid
  latest=$(set -e; tip "$branch")

  for _ in $(seq "$attempts"); do
    start=$latest
    git checkout --quiet --detach "$start"
    "$make_commit"
    if [ "$(git rev-parse HEAD)" = "$start" ]; then
      echo "Nothing to $verb."
      return
    fi
    if git push --quiet -- "$remote" "HEAD:refs/heads/$branch"; then
      echo "Pushed $(git rev-parse --short HEAD)."
      return
    fi
    latest=$(set -e; tip "$branch")
    [ "$latest" != "$start" ] || fail "the push was refused" "let the job write to the branch"
    echo "The branch moved; starting again."
  done
  fail "the branch moved during each of $attempts attempts" "run the job again"
}

case $mode in
  check) check ;;
  suggest) suggest ;;
  push)
    push commit_the_fix fix
    # What could not be fixed fails the job, and a push by the job's own token starts no other that would.
    check
    ;;
  merge)
    git check-ref-format "refs/heads/$base" || fail "there is no base to merge" "set ASTEDIT_BASE"
    deepen
    push merge_the_base merge
    ;;
  *) fail "unknown mode" "set ASTEDIT_MODE to check, suggest, push or merge" ;;
esac
